def ticket_price(age)
  age < 18 ? 5 : 9
end

if __FILE__ == $PROGRAM_NAME
  print "Age: "
  puts "Price: #{ticket_price(gets.to_i)}"
end
