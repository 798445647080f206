"""The loop that improves a prompt: propose, try, revise, and present the best attempt, within a budget."""
