package cli

func proveCommand() command { return command{} }
