import { expect, test } from 'vitest';
import { Words } from '../../web/formats/words.ts';

const numberOf = (text) => new Words(new TextEncoder().encode(text), { format: 'OBJ' }).nextNumber();

test('a number is read to the last bit as JavaScript reads it', () => {
  const spellings = ['-0', '+.5', '5.', '1E+2', '007', '9007199254740993', '1e23', '1e400', '4.9e-324', '0.1e-22'];
  for (let i = 1; i < 3000; i++) {
    const number = Math.tan(i) * 10 ** ((i % 61) - 30);
    spellings.push(String(number), number.toFixed(i % 20), number.toExponential(i % 20));
  }
  expect(spellings.map(numberOf)).toEqual(spellings.map(Number));
});

test.each(['', '-', '.', '-.e1', 'e5', '1e', '1e+', '1e1.5', '1.2.3', '1,5', '--1', '0x10', '1f', 'Infinity'])(
  '"%s" is no number',
  (text) => expect(numberOf(text)).toBeNaN(),
);
