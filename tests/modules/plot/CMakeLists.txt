lsq_add_tests(lsq::plot pugixml::pugixml)
