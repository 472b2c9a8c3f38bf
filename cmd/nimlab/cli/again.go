package cli

// A lastGame is what again needs of the latest play command.
type lastGame struct{}

func againCommand() command { return command{} }
