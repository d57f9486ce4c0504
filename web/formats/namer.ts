/** Importers tell things apart by name, some ignoring case, so each call gives a name that no earlier one has. */
export function namer(): (wanted: string) => string {
  const lastCopies = new Map<string, number>();
  return (wanted) => {
    let [name, copy] = [wanted, lastCopies.get(wanted.toLowerCase()) ?? 1];
    while (lastCopies.has(name.toLowerCase())) name = `${wanted}_${++copy}`;
    lastCopies.set(name.toLowerCase(), 1).set(wanted.toLowerCase(), copy);
    return name;
  };
}
