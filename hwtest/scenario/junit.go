package scenario

import (
	"encoding/xml"
	"os"
)

type (
	junitSuite struct {
		XMLName  xml.Name    `xml:"testsuite"`
		Name     string      `xml:"name,attr"`
		Tests    int         `xml:"tests,attr"`
		Failures int         `xml:"failures,attr"`
		Skipped  int         `xml:"skipped,attr"`
		Seconds  float64     `xml:"time,attr"`
		Cases    []junitCase `xml:"testcase"`
	}
	junitCase struct {
		Name    string     `xml:"name,attr"`
		Class   string     `xml:"classname,attr"`
		Seconds float64    `xml:"time,attr"`
		Failure *junitNote `xml:"failure"`
		Skipped *junitNote `xml:"skipped"`
		// Output lists the screenshots, in the form that Jenkins and GitLab attach.
		Output string `xml:"system-out,omitempty"`
	}
	junitNote struct {
		Message string `xml:"message,attr"`
		Text    string `xml:",chardata"`
	}
)

func (s *junitSuite) add(name string, r *result, seconds float64, screenshots []string) {
	c := junitCase{Name: name, Class: s.Name, Seconds: seconds}
	for _, file := range screenshots {
		c.Output += "[[ATTACHMENT|" + file + "]]\n"
	}
	switch r.verdict {
	case fail:
		c.Failure = &junitNote{"the scenario failed", r.log.String()}
		s.Failures++
	case skip:
		c.Skipped = &junitNote{Message: r.reason}
		s.Skipped++
	}
	s.Tests++
	s.Seconds += seconds
	s.Cases = append(s.Cases, c)
}

func (s *junitSuite) write(file string) error {
	text, err := xml.MarshalIndent(s, "", "\t")
	if err != nil {
		return err
	}
	return os.WriteFile(file, append([]byte(xml.Header), text...), 0o644)
}
