package run

// ForgetProduct stops the own clients' drivers, and drops all that was built from the repository's sources. The next
// scenario that needs one gets it as it is then. No scenario may be running.
func (r *Runner) ForgetProduct() { r.env.ForgetProduct() }
