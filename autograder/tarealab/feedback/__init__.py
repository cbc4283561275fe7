"""What a test can say of an answer: failures, mistakes, credit and pictures, in each language."""
