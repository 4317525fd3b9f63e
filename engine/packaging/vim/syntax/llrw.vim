" Vim syntax file for llrw's rule files.
if exists('b:current_syntax')
  finish
endif

syntax iskeyword @,48-57,_,.
syntax match llrwDeclaration /\v(^|\})@1<=\s*\zs<(rule|pattern|guard|for|test|option|import|steps)>/
syntax keyword llrwKeyword where with named let keep erase attach detach like through as in lua ir
syntax match llrwKeyword /\v(^|[{"])@1<=\s*\zs<(once|repeat|run|passes|include)>/
syntax match llrwKeyword /\v<warn>\ze\s*"/
syntax keyword llrwOpcode any add sub mul udiv sdiv urem srem shl lshr ashr and or xor
syntax keyword llrwOpcode fneg fadd fsub fmul fdiv frem icmp fcmp select phi freeze call invoke
syntax keyword llrwOpcode trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp
syntax keyword llrwOpcode ptrtoint ptrtoaddr inttoptr bitcast addrspacecast
syntax keyword llrwOpcode alloca load store getelementptr fence cmpxchg atomicrmw va_arg
syntax keyword llrwOpcode extractelement insertelement shufflevector extractvalue insertvalue
syntax keyword llrwOpcode ret br switch indirectbr callbr unreachable define declare
syntax keyword llrwOpcode resume landingpad catchswitch catchpad catchret cleanuppad cleanupret
syntax keyword llrwFlag nuw nsw exact disjoint nneg samesign inbounds nusw volatile atomic weak
syntax keyword llrwFlag tail musttail notail cleanup inalloca swifterror align to asm
syntax keyword llrwFlag fast nnan ninf nsz arcp contract afn reassoc
syntax keyword llrwType void half bfloat float double fp128 x86_fp80 ppc_fp128 ptr label metadata token
syntax keyword llrwLiteral true false null undef poison nan inf zeroinitializer
syntax match llrwType /\<i\d\+\>\|\$\u\w*/
syntax match llrwConstant /\$[a-z_]\w*/
syntax match llrwNumber /\v<(0x[HRKLM]?\x+|\d+(\.\d*)?([eE][-+]?\d+)?)>/
syntax match llrwValue /\v\%([-A-Za-z0-9_.$]+|"[^"]*")/
syntax match llrwGlobal /\v\@([-A-Za-z0-9_.$*:]+|"[^"]*")/
syntax match llrwMetadata /![-A-Za-z0-9_.]\+/
syntax match llrwSetting /\v<(option|platform)\.\k+/
syntax match llrwString /"[^"]*"/
syntax match llrwArrow /=>/
syntax match llrwComment /;.*/ contains=@Spell

highlight default link llrwDeclaration Structure
highlight default link llrwKeyword Keyword
highlight default link llrwOpcode Statement
highlight default link llrwFlag StorageClass
highlight default link llrwType Type
highlight default link llrwLiteral Constant
highlight default link llrwConstant Constant
highlight default link llrwNumber Number
highlight default link llrwValue Identifier
highlight default link llrwGlobal Function
highlight default link llrwMetadata PreProc
highlight default link llrwSetting PreProc
highlight default link llrwString String
highlight default link llrwArrow Special
highlight default link llrwComment Comment

let b:current_syntax = 'llrw'
