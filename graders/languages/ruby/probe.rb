Goldstar.to_the_end { Goldstar.run_staff_code("probe") }
