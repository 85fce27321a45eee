# Part of site.cmake: lists in endings.json those of Pool's tables in the home ENDINGS that tables.bin
# lacks, and sets `endings` to their files and `endings_folder` to where they belong.

file(GLOB built RELATIVE ${ENDINGS} ${ENDINGS}/tables/pool/*.table)
list(REMOVE_ITEM built ${tables})
set(endings "")
set(sizes "")
set(hashes "")
foreach(table IN LISTS built)
  get_filename_component(class ${table} NAME_WE)
  file(SIZE ${ENDINGS}/${table} size)
  file(SHA256 ${ENDINGS}/${table} hash)
  list(APPEND endings ${ENDINGS}/${table})
  list(APPEND sizes "\"${class}\":${size}")
  string(APPEND hashes ${hash})
endforeach()

# The name changes whenever any file does, so that a browser never mixes two editions.
string(SHA256 edition "${hashes}")
string(SUBSTRING ${edition} 0 12 edition)
set(endings_folder endings/${edition}/)
list(JOIN sizes "," sizes)
file(WRITE ${SITE}/endings.json "{\"folder\":\"${endings_folder}\",\"sizes\":{${sizes}}}\n")
