# A synthetic student, s04.
def shout(word)
  raise ArgumentError if word.nil?

  "#{word.upcase}!"
end

puts shout(gets.chomp)
