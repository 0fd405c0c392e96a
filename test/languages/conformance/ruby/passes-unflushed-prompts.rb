print "Name? "
while (name = gets.chomp) != "stop"
  print "Hi #{name}\nName? "
end
