/** The longest note that a link takes, in UTF-16 units. */
export const NOTE_LENGTH = 500;
