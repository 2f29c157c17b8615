if(LSQ_ARROW)
  lsq_add_chapter(lsq::analysis lsq::table)
  # The program looks for its tables in ../share/lsq/data, both here and once installed.
  foreach(file penguins.csv penguins-credit.txt new_penguins.csv)
    configure_file(${file} ${PROJECT_BINARY_DIR}/share/lsq/data/${file} COPYONLY)
  endforeach()
endif()
