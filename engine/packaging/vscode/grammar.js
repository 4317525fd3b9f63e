// node grammar.js FILE: writes the TextMate grammar of rule files. It is a program so that opcodes
// and flags can come from the engine's tables. The shapes of tokens follow grammar/scanner.l.
'use strict';
const fs = require('fs');
const path = require('path');
const re = String.raw;

function spellings(table) {
  const text = fs.readFileSync(path.join(__dirname, '../../ir', table), 'utf8');
  return [...text.matchAll(/^[A-Z]+\(\w+, "([^"]+)"/gm)].map((row) => row[1]).join(' ');
}

const scope = (name) => ({ name: `${name}.llrw` });
const scopes = (...names) => Object.fromEntries(names.map((name, i) => [i + 1, scope(name)]));
const token = (name, match, rest) => ({ ...scope(name), match, ...rest });
const words = (name, list) => token(name, re`(?<![\w.])(?:${list.replaceAll(' ', '|')})(?![\w.])`);
const include = (...names) => names.map((name) => ({ include: `#${name}` }));

const WORD = re`[A-Za-z_](?:[\w.]*\w)?`;
const QUOTED = '"[^"]*"?';
const SYMBOL = re`[-\w.$]+`;
const STARTS = re`(?:^|(?<=[{}]))\s*`;
// A line that clearly starts a declaration ends whatever was left open above it.
const NEXT_DECLARATION = re`^(?=\s*(?:(?:rule|test)\s+${WORD}[^{};]*\{|steps\s*\{|for\s+[$(]|` +
  re`(?:pattern|guard)\s+${WORD}\(|import\s+(?:(?:lua|ir)\s+)?"|option\s+${WORD}\s*=))`;

const KEYWORD = 'keyword.control';
const DECLARATION = 'storage.type';
const inQuotes = {
  captures: {
    0: {
      patterns: [
        token('constant.character.escape', re`\\(?:\h\h|\\)`),
        token('variable.other.constant', re`\{\$\w+\}`),
      ],
    },
  },
};

// A declaration's head, and then its body in braces, which may start on a later line.
function block(name, begin, beginCaptures, head, body) {
  return {
    ...scope(`meta.${name}`),
    begin,
    beginCaptures,
    end: re`\}|(?!\G)${NEXT_DECLARATION}`,
    patterns: [{ begin: re`\{`, end: re`(?=\})|${NEXT_DECLARATION}`, ...body }, ...head],
  };
}

const repository = {
  // What rules and IR have in common.
  names: [
    token('comment.line.semicolon', ';.*'),
    token('entity.name.function.global', re`@(?:${QUOTED}|(?:[-\w.$*]|::)+)`, inQuotes),
    token('variable.other.value', re`%(?:${QUOTED}|${SYMBOL})`),
    token('string.quoted.double', re`(?:!|\bc)?${QUOTED}`, inQuotes),
    token('entity.other.attribute-name.metadata', re`![\w][-\w.]*|#\w+`),
  ],
  types: [
    words('support.type', re`i\d+ void half bfloat float double x86_fp80 fp128 ppc_fp128 x86_amx ptr ` +
      'label metadata token addrspace vscale x'),
  ],
  instructions: [
    words('keyword.other.opcode', spellings('opcodes.def')),
    words('storage.modifier.flag', `${spellings('flags.def')} fast`),
    words('keyword.operator.word.predicate', 'eq ne [us][lg][te] [ou](?:eq|ne) o[lg][te] ord uno'),
    words('storage.modifier', 'to align asm unwind catch filter syncscope ' +
      'unordered monotonic acquire release acq_rel seq_cst'),
    words('constant.language', 'true false null none undef poison nan inf zeroinitializer'),
    token('constant.numeric', re`(?<![\w.])-?(?:0x[HRKLM]?\h+|\d+(?:\.\d*)?(?:[eE][-+]?\d+)?)`),
    words(DECLARATION, 'define declare attributes global constant alias type comdat'),
    token('keyword.operator.arrow', '=>'),
  ],

  ir: [
    token('entity.name.label', re`(?<=^|[\s{])(?:${SYMBOL}|"[^"]*"):(?=\s)`),
    ...include('names', 'types', 'instructions'),
    token('variable.other.comdat', re`\$${SYMBOL}`),
    words('storage.modifier', 'private internal external linkonce(?:_odr)? weak_odr common appending ' +
      'available_externally dso_local (?:local_)?unnamed_addr target datalayout triple'),
    { begin: re`\{`, end: re`\}|${NEXT_DECLARATION}`, patterns: include('ir') },
  ],

  expressions: [
    token('keyword.operator.logical', re`!(?=${WORD}\()`),
    ...include('names'),
    token('entity.name.type.variable', re`\$[A-Z]\w*`),
    token('variable.other.constant', re`\$[a-z_]\w*`),
    token('variable.language.wildcard', re`(?<![\w.])_(?!\w)|\.\.\.`),
    token('support.variable.setting', re`\b(?:option|platform)\.${WORD}`),
    words(KEYWORD, 'where with let keep erase attach detach warn like named through in'),
    ...include('types'),
    token('support.function', re`\b${WORD}(?=\()`),
    words('keyword.other.opcode', 'any'),
    ...include('instructions'),
    token('keyword.operator', re`&&|\|\||[=!]=|<<|[-+*&|^~!?=]`),
  ],

  declarations: [
    block('test', re`${STARTS}(test)\s+(${WORD})`, scopes(DECLARATION, 'entity.name.function.test'),
      [
        words(KEYWORD, 'platform'),
        token('support.variable.setting', re`${WORD}(?=\s*=)`),
        ...include('names', 'instructions'),
      ],
      { contentName: 'meta.ir.llrw', patterns: [words(KEYWORD, 'unchanged'), ...include('ir')] }),
    block('steps', re`${STARTS}(steps)(?=\s*(?:[{;]|$))`, scopes(DECLARATION), include('names'), {
      patterns: [
        { match: re`${STARTS}(once|repeat|run|passes|include)(?![\w.])`, captures: scopes(KEYWORD) },
        token('entity.name.function', WORD),
        ...include('names'),
      ],
    }),
    // A struct type has braces too, so the body is the pair that ends a line.
    {
      ...scope('meta.ir'),
      begin: re`^\s*(define)(?=\s)`,
      beginCaptures: scopes(DECLARATION),
      end: re`(?<=\})(?=\s*(?:;|$))|${NEXT_DECLARATION}`,
      patterns: include('ir'),
    },
    { match: re`${STARTS}(rule|pattern|guard)\s+(${WORD})`, captures: scopes(DECLARATION, 'entity.name.function') },
    { match: re`${STARTS}(option)\s+(${WORD})`, captures: scopes(DECLARATION, 'support.variable.setting') },
    { match: re`${STARTS}(for)(?=\s+[$(])`, captures: scopes(KEYWORD) },
    {
      match: re`${STARTS}(import)\b\s*(lua\b|ir\b)?\s*(${QUOTED})?\s*(?:(as)\b\s*(${WORD})?)?`,
      captures: scopes(KEYWORD, KEYWORD, 'string.quoted.double', KEYWORD, 'entity.name.namespace'),
    },
  ],
};

const grammar = {
  name: 'llrw',
  scopeName: 'source.llrw',
  patterns: include('declarations', 'expressions'),
  repository: Object.fromEntries(Object.entries(repository).map(([name, patterns]) => [name, { patterns }])),
};
fs.writeFileSync(process.argv[2], `${JSON.stringify(grammar, null, 2)}\n`);
