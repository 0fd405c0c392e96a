require_relative "words"

# Reopened, so that the game can fetch a word by its position.
class Words
  def [](index)
    @words[index]
  end
end

def play_round(word)
  print "Scrambled word: #{word.chars.shuffle.join}\nWhat's the word? "
  if gets.chomp == word
    puts "That is correct!"
  else
    puts "Sorry, that's not correct."
  end
end

def continue?
  print "Continue? (Y/N) "
  gets.chomp.downcase == "y"
end

words = Words.new("words.txt")
index = 0
while words[index]
  play_round(words[index])
  exit unless continue?
  index += 1
end
puts "There are no more words."
