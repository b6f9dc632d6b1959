package report

// Parts is a set of the optional parts of a report. A request lists only those that its consumer reads,
// because each takes time to compute.
type Parts uint16

// The optional parts.
const (
	Params        Parts = 1 << iota // the decoded parameters, and the expiry time of each link
	NestedInLists                   // nested parameters even if the text has several links
	Cells                           // Param.Cell
	Explanations                    // Param.Meaning and Link.Summary
	Summaries                       // Result.Summary
	CleanURLs                       // Link.CleanURL
	Pairs                           // Link.Pairs
	Offsets                         // Link.Start and Link.End
	PerLine                         // Report.Lines
	Documents                       // Report.Documents, Report.ParamsJSON and Link.Defanged
	Alternatives                    // Report.Variants
	ParamList                       // Report.ParamList
	Privacy                         // Report.HasPrivateValues, Report.HasUnrecognizedSecret and Report.IDDigests
	Comparison                      // Report.HasSameAddress, its Differences, and Report.RedirectComparison
)

// The parts that each consumer reads.
const (
	ForAPI       = Params | NestedInLists | CleanURLs | Offsets
	ForJSON      = Params | NestedInLists | CleanURLs | Summaries | Explanations | PerLine
	ForTerminal  = Params | NestedInLists | CleanURLs | Summaries | Cells | Comparison
	ForSlack     = Params | CleanURLs | Summaries | Cells | Alternatives | Comparison
	ForSlackFull = ForSlack | NestedInLists | Documents
)

// Has reports whether p includes part.
func (p Parts) Has(part Parts) bool { return p&part != 0 }
