# Compiles the stock classes and levels into the server, as the table `stock_files`.

# A class's place in this list is part of every hash, so add new ones at the end.
set(classes dinghy skiff launch speedboat ship galleon amphibian sloop catamaran)
list(TRANSFORM classes REPLACE ".+" "classes/\\0.json")

set(stock ${CMAKE_CURRENT_LIST_DIR})
file(GLOB levels RELATIVE ${stock} CONFIGURE_DEPENDS
    ${stock}/levels/*.json ${stock}/levels/*.png)
file(GLOB_RECURSE scripts RELATIVE ${stock} CONFIGURE_DEPENDS ${stock}/levels/*.lua)
list(FILTER scripts EXCLUDE REGEX "_test\\.lua$")
set(files ${classes} ${levels} ${scripts})
list(TRANSFORM files PREPEND ${stock}/ OUTPUT_VARIABLE paths)

add_custom_command(OUTPUT stock_files.c DEPENDS ${stock}/embed.sh ${paths} VERBATIM
    COMMAND ${stock}/embed.sh stock_files ${stock} ${files} > stock_files.c)
target_sources(truewake-host PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/stock_files.c)
