lsq_add_folders(.)

# What `./book run` builds and runs when it is given no chapter.
get_property(programs GLOBAL PROPERTY LSQ_CHAPTER_PROGRAMS)
add_custom_target(chapters DEPENDS ${programs})
list(JOIN programs "\n" lines)
file(WRITE ${PROJECT_BINARY_DIR}/chapters.txt "${lines}\n")
