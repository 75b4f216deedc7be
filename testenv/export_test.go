package testenv

import "verifydocs/testenv/internal/driver"

// WrapDrivers puts something between each of the session's consumers and producers and its driver.
func (s *Session) WrapDrivers(wrap func(driver.Driver) driver.Driver) { s.scene.WrapDriver = wrap }
