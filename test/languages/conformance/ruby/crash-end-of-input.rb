line = gets
puts line.chomp
