package cli

func quotientCommand() command { return command{} }
