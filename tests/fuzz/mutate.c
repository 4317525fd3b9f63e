// Changing bytes mostly gives syntax errors. This also swaps words for others of their kind.
#include "support/text.h"

#include <ctype.h>
#include <stdlib.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);

// Commas separate the choices; a semicolon stands for a comma.
static const char operands[] =
    "_,%r,%x,%y,$c,0,1,-1,64,4294967296,18446744073709551616,0.0,1e400,true,null,undef,poison,"
    "zeroinitializer,@f,@table,<1; 2>,{1; 2},[1; 2],(freeze %x),(add %x; %r),(load i32; %x)";
static const char types[] =
    "$T,i1,i8,i32,i64,i128,i999,half,float,double,fp128,void,label,token,metadata,ptr,i8*,"
    "<2 x i32>,<2 x float>,<2 x ptr>,<vscale x 2 x i32>,[0 x i8],[2 x float],{},{i32; i1}";
static const char *const kinds[] = {
    operands,
    types,
    "add,sub,mul,udiv,sdiv,urem,srem,shl,lshr,ashr,and,or,xor,fadd,fsub,fmul,fdiv,frem,$op,store",
    "trunc,zext,sext,fpext,fptrunc,fptosi,uitofp,bitcast,ptrtoint,inttoptr,addrspacecast",
    "freeze,fneg,ret,resume,br,alloca,load,phi,extractvalue,extractelement,getelementptr",
    "select,insertelement,insertvalue,shufflevector,cmpxchg",
    "eq,ne,ult,sge,olt,uno,$p",
    "nsw,nuw,exact,fast,inbounds,volatile,atomic",
    "abs,ctlz,ctpop,cttz,log2,signed,unsigned,int,is_mask,is_pow2",
    "alignment_at,ashr,fdiv,gcd,lshr,sdiv,smax,srem,udiv,umin,urem,smul_overflows",
    "addrspace,lanes,signed_max,signed_min,size,width,element,type,alignment,known_ones,uses",
    "fold,callee,next,previous,name,text_of,opcode,ordering,convention",
    "one_use,has_side_effects,in_entry_block,is_dead,is_nonnegative,is_uniform,never_poison",
};

static Slice choice_at(const char *at) {
    return (Slice){at, strcspn(at, ",")};
}

static const char *next_choice(const char *at) {
    const char *comma = strchr(at, ',');
    return comma ? comma + 1 : NULL;
}

static const char *kind_of(Slice word) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        for (const char *at = kinds[i]; at; at = next_choice(at))
            if (slice_equal(choice_at(at), word))
                return kinds[i];
    return strchr("%$-0123456789", word.bytes[0]) ? operands : NULL;
}

static Slice pick(const char *kind, unsigned *seed) {
    const char *chosen = kind;
    int seen = 0;
    for (const char *at = kind; at; at = next_choice(at))
        if (rand_r(seed) % ++seen == 0)
            chosen = at;
    return choice_at(chosen);
}

static bool is_in_word(uint8_t byte) {
    return isalnum(byte) || (byte && strchr("%$_.-", byte));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    for (int tries = size && seed % 4 ? 20 : 0; tries > 0; tries--) {
        size_t begin = (size_t)rand_r(&seed) % size, end = begin;
        while (begin && is_in_word(data[begin - 1]))
            begin--;
        while (end < size && is_in_word(data[end]))
            end++;
        const char *kind = begin < end ? kind_of((Slice){(char *)data + begin, end - begin}) : NULL;
        if (!kind)
            continue;
        Slice word = pick(kind, &seed);
        size_t new_size = size - (end - begin) + word.length;
        if (new_size > capacity)
            continue;
        memmove(data + begin + word.length, data + end, size - end);
        for (size_t i = 0; i < word.length; i++)
            data[begin + i] = word.bytes[i] == ';' ? ',' : word.bytes[i];
        return new_size;
    }
    return LLVMFuzzerMutate(data, size, capacity);
}
