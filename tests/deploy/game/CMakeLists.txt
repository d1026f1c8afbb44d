# A game that links each of the four libraries. cmake.sh copies it out of the checkout, with its sources.

cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES C)

if(DEFINED REPOSITORY)
    include(FetchContent)
    set(TRUEWAKE_SERVER ON)
    FetchContent_Declare(truewake GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
    FetchContent_MakeAvailable(truewake)
else()
    find_package(truewake 0.1 REQUIRED)
endif()

foreach(form "" -static)
    add_executable(circle${form} circle.c)
    target_link_libraries(circle${form} PRIVATE truewake::truewake${form})
    add_executable(pipes${form} pipes.c)
    target_link_libraries(pipes${form} PRIVATE truewake::server${form})
endforeach()
