package cli

func gradeCommand() command { return command{} }
