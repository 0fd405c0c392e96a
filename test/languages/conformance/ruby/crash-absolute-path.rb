File.read("/Users/sam/words.txt")
