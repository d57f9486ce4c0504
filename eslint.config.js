import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** The folders of web/, and the others that each may import from. */
const LAYERS = {
  engine: [],
  formats: ['engine'],
  cast: ['engine', 'formats'],
  cli: ['engine', 'formats', 'cast', 'offline'],
  library: ['engine', 'formats'],
  share: ['engine', 'formats'],
  worker: ['engine', 'formats', 'cast', 'share'],
  viewport: ['engine', 'formats'],
  project: ['engine', 'formats', 'cast', 'share', 'worker'],
  offline: [],
  ui: ['engine', 'formats', 'cast', 'share', 'project', 'viewport', 'offline'],
};

/** A dependency's types bring in all of ESNext, so the compiler lets these through. */
const AFTER_NODE_20 = ['groupBy', 'withResolvers', 'fromAsync', 'intersection', 'difference', 'toBase64', 'fromBase64'];

const oneWayImports = Object.entries(LAYERS).map(([layer, allowed]) => {
  const barred = Object.keys(LAYERS).filter((other) => other !== layer && !allowed.includes(other));
  const group = [...barred.map((other) => `**/${other}/*`), ...(layer === 'cli' ? [] : ['node:*'])];
  return { files: [`web/${layer}/**`], rules: { 'no-restricted-imports': ['error', { patterns: [{ group }] }] } };
});

export default defineConfig(
  { ignores: ['.pixi', 'build', 'dist'] },
  js.configs.recommended,
  { files: ['**/*.js'], languageOptions: { globals: globals.node } },
  { files: ['e2e/**', 'tests/manual/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['**/*.{ts,tsx}'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      // With noUncheckedIndexedAccess, this is how a loop says that its index is in range.
      '@typescript-eslint/no-non-null-assertion': 'off',
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      'no-restricted-syntax': [
        'error',
        {
          selector: 'CallExpression[callee.property.name=/^(push|unshift|fromCharCode)$/] > SpreadElement',
          message: "A long array overflows the stack here, and a worker's stack is smaller than Node's.",
        },
      ],
    },
  },
  oneWayImports,
  {
    files: ['web/{engine,formats,cast,cli,library,share,worker}/**'],
    rules: { 'no-restricted-globals': ['error', 'document', 'window'] },
  },
  {
    files: ['web/{engine,formats,cast,cli,library}/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...AFTER_NODE_20.map((property) => ({ property, message: 'Node 20 lacks it.' })),
      ],
    },
  },
);
