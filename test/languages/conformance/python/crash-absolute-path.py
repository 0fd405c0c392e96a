open("/Users/sam/words.txt")
