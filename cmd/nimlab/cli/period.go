package cli

func periodCommand() command { return command{} }
