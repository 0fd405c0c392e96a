printf("%.1f café %d\n", 1.5, gets.chomp.size)
