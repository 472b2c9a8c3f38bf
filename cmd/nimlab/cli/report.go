package cli

func reportCommand() command { return command{} }
