lsq_add_chapter(lsq::rng)
