// usage: node bundle.js ENTRY OUTPUT
import { writeFileSync } from 'node:fs';
import { bundlePage } from './html.js';

const [entry = '', output = ''] = process.argv.slice(2);
writeFileSync(output, bundlePage(entry));
