def shout(word)
end
