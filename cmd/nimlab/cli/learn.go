package cli

func learnCommand() command { return command{} }
