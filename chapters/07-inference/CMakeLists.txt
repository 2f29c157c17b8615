lsq_add_chapter(lsq::regression)
