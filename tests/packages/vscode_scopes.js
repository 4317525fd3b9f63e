// node vscode_scopes.js GRAMMAR: see vscode.sh.
'use strict';
const assert = require('assert');
const fs = require('fs');
const path = require('path');
const oniguruma = require('vscode-oniguruma');
const textmate = require('vscode-textmate');

const root = process.env.SOURCE_DIR;
const read = (file) => fs.readFileSync(file, 'utf8');

// Each sample, and a scope of some of its tokens: the innermost, or with `in ` any.
const samples = [
  ['rule zero { %r = add nsw i8 %x, -1 => %r = %x } ; a "note', {
    rule: 'storage.type', zero: 'entity.name.function', '%r': 'variable.other.value',
    add: 'keyword.other.opcode', nsw: 'storage.modifier.flag', i8: 'support.type', '-1': 'constant.numeric',
    '=>': 'keyword.operator.arrow', '; a "note': 'comment.line.semicolon',
  }],
  ['rule w {\n  %r = icmp ult $T _, $c\n  where !is_pow2(lshr($c, 1)) && option.strict\n=>\n  warn "a ; {$c}\\0A"\n}', {
    ult: 'keyword.operator.word.predicate', $T: 'entity.name.type.variable', _: 'variable.language.wildcard',
    $c: 'variable.other.constant', where: 'keyword.control', '!': 'keyword.operator.logical',
    is_pow2: 'support.function', lshr: 'support.function', 'option.strict': 'support.variable.setting',
    warn: 'keyword.control', '"a ; ': 'string.quoted.double', '{$c}': 'variable.other.constant',
    '\\0A': 'constant.character.escape',
  }],
  ['rule add { call @llvm.fma.*|@app::copy(%xs...) => attach %v, !lsc.cache.ctrl !{float 0xH3C00, ptr null} }', {
    add: 'entity.name.function', '@llvm.fma.*': 'entity.name.function.global',
    '@app::copy': 'entity.name.function.global', '%xs...': 'variable.other.value', attach: 'keyword.control',
    '!lsc.cache.ctrl': 'entity.other.attribute-name.metadata', '0xH3C00': 'constant.numeric',
    null: 'constant.language',
  }],
  ['import lua "a.b" as helpers\noption largest = 4 "help"\nguard small($c) = $c ult 4\nfor $op in add, or {\n}', {
    import: 'keyword.control', lua: 'keyword.control', '"a.b"': 'string.quoted.double', as: 'keyword.control',
    helpers: 'entity.name.namespace', largest: 'support.variable.setting', small: 'entity.name.function',
    for: 'keyword.control', in: 'keyword.control', or: 'keyword.other.opcode',
  }],
  ['steps { once add, run\n  passes "dce"\n}', {
    steps: 'storage.type', once: 'keyword.control', add: 'entity.name.function', run: 'entity.name.function',
    passes: 'keyword.control',
  }],
  ['test t platform "pvc", size=5 {\n  @s = constant [2 x i8] c"}{"\n  define { i8 } @f() {\n  keep: ; }\n' +
   '    ret { i8 } undef\n  }\n=>\n  unchanged\n} rule after { erase }', {
    t: 'entity.name.function.test', platform: 'keyword.control', size: 'support.variable.setting',
    'c"}{"': 'string.quoted.double', define: 'storage.type', 'keep:': 'entity.name.label', ret: 'in meta.ir',
    unchanged: 'keyword.control', after: 'entity.name.function', erase: 'keyword.control',
  }],
  ['define internal { i8 } @f() comdat($k) {\n  ret { i8 } undef\n}\nrule r { keep }', {
    internal: 'storage.modifier', $k: 'variable.other.comdat', ret: 'in meta.ir', keep: 'keyword.control',
  }],
  // A test that is still being typed ends at the next declaration.
  ['test open {\n  define void @f() {\nrule next { keep }', { next: 'entity.name.function', keep: 'keyword.control' }],
];

// The tokens of a text, which must leave nothing open.
function tokenize(grammar, text, name = text) {
  const tokens = [];
  let stack = textmate.INITIAL;
  for (const line of text.split('\n')) {
    const result = grammar.tokenizeLine(line, stack);
    tokens.push(...result.tokens.map((t) => ({ text: line.slice(t.startIndex, t.endIndex), scopes: t.scopes })));
    stack = result.ruleStack;
  }
  assert.strictEqual(stack.depth, 1, `something is still open at the end of ${name}`);
  return tokens;
}

function checkSample(grammar, text, wanted) {
  const tokens = tokenize(grammar, text);
  for (const [word, scope] of Object.entries(wanted)) {
    const scopes = tokens.find((token) => token.text === word)?.scopes ?? [];
    const fits = scope.startsWith('in ') ? scopes.includes(`${scope.slice(3)}.llrw`) : scopes.at(-1) === `${scope}.llrw`;
    assert(fits, `'${word}' is [${scopes}], not ${scope}, in:\n${text}`);
  }
}

function checkTable(grammar, table, scope) {
  const rows = read(`${root}/engine/ir/${table}`).split('\n').filter((line) => /^(OPCODE|FLAG)\(/.test(line));
  assert(rows.length, `no rows in ${table}`);
  for (const word of rows.map((row) => row.split('"')[1])) {
    checkSample(grammar, `rule r { ${word} %x }`, { [word]: scope });
    checkSample(grammar, `test t { ${word} %x }`, { [word]: scope });
  }
}

function checkShipped(grammar) {
  const files = fs.readdirSync(`${root}/rules`, { recursive: true }).filter((file) => file.endsWith('.llrw'));
  assert(files.length, 'no shipped rule files');
  for (const file of files) {
    const text = read(path.join(root, 'rules', file));
    const tests = tokenize(grammar, text, file).filter((t) => t.scopes.at(-1) === 'entity.name.function.test.llrw');
    assert.strictEqual(tests.length, text.match(/^ *test /gm)?.length ?? 0, `the number of tests in ${file}`);
  }
}

async function main() {
  await oniguruma.loadWASM(fs.readFileSync(require.resolve('vscode-oniguruma/release/onig.wasm')));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => JSON.parse(read(process.argv[2])),
  });
  const manifest = JSON.parse(read(`${root}/engine/packaging/vscode/package.json`));
  const grammar = await registry.loadGrammar(manifest.contributes.grammars[0].scopeName);
  for (const [text, wanted] of samples) checkSample(grammar, text, wanted);
  checkTable(grammar, 'opcodes.def', 'keyword.other.opcode');
  checkTable(grammar, 'flags.def', 'storage.modifier.flag');
  checkShipped(grammar);
}

main();
