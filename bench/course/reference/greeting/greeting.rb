print "What is your name? "
name = gets.strip
puts "Hello, #{name.empty? ? "stranger" : name}!"
