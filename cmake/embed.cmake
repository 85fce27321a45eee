# Script behind spearhit_embed: writes FILES into OUTPUT as C arrays.

set(arrays "")
set(entries "")
set(count 0)
foreach(file IN LISTS FILES)
  file(READ ${file} hex HEX)
  file(SIZE ${file} size)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  get_filename_component(file_name ${file} NAME)
  string(APPEND arrays "static const unsigned char file${count}[] = {${bytes}0};\n")
  string(APPEND entries "    {\"${file_name}\", file${count}, ${size}},\n")
  math(EXPR count "${count} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"base/embedded.h\"\n${arrays}"
     "static const EmbeddedFile files[] = {\n${entries}    {0, 0, 0}};\n"
     "const EmbeddedFolder embedded_${NAME} = {files, ${count}};\n")
