// @paqad-rule-script
// rule_id: RL-00aa
// source: docs/rules.md
// kind: deterministic
// scope: changed-files
// runtime: node
// per_file: true
import { readFileSync } from 'node:fs';

const { projectRoot, files } = JSON.parse(readFileSync(0, 'utf8'));
const findings = files.flatMap(file => {
  const lines = readFileSync(`${projectRoot}/${file}`, 'utf8').split('\n');
  const line = lines.findIndex(text => text.includes('FIXME')) + 1;
  return line ? [{ file, line, message: 'a FIXME', severity: 'low' }] : [];
});
console.log(JSON.stringify({ rule_id: 'RL-00aa', kind: 'deterministic', findings }));
