# cmake -DINPUT=x.lua -DNAME=symbol -DOUTPUT=x.c -P embed.cmake: a text file as a C string.
file(READ "${INPUT}" bytes HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
file(WRITE "${OUTPUT}" "const char ${NAME}[] = {${bytes} 0};\n")
