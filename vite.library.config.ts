import { mergeConfig } from 'vite';
import command from './vite.cli.config.ts';

// Built apart from the command, which would start more slowly if the two shared chunks.
export default mergeConfig(command, { build: { ssr: 'web/library/index.ts', outDir: 'dist/library' } });
