# SQLite's own makefile joins its sources into one, with Tcl and the host's compiler.

set(sqlite ${SOURCES}/sqlite3)
file(MAKE_DIRECTORY ${made}/sqlite)
add_custom_command(OUTPUT ${made}/sqlite/sqlite3.c ${made}/sqlite/sqlite3.h
    COMMAND make --silent -f ${sqlite}/Makefile.linux-gcc TOP=${sqlite} OPTS= "BCC=cc -w" sqlite3.c
    WORKING_DIRECTORY ${made}/sqlite VERBATIM)

provide(sqlite3 FROM sqlite3 APART ${made}/sqlite/sqlite3.c HEADERS ${made}/sqlite/sqlite3.h
    FLAGS -Og -DSQLITE_OMIT_LOAD_EXTENSION -DSQLITE_OMIT_DEPRECATED -DSQLITE_OMIT_SHARED_CACHE
    -DSQLITE_DEFAULT_MEMSTATUS=0)
