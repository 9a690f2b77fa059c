package ignore

// Input past these limits is refused. docs/rules.md states them for users.
const (
	maxTextBytes     = 32 << 10
	maxRules         = 256
	maxPathSteps     = 32
	maxPatternBytes  = 2048
	maxDocumentBytes = 1 << 20
	maxDocumentDepth = 64

	// maxSubsetTrials bounds the one pairing step that has to try elements two by two.
	maxSubsetTrials = 1 << 16
	// maxTrialDepth bounds trials within trials, which would double the work at each level of nesting.
	maxTrialDepth = 2
	// cachedRuleSets bounds the cache of Compile.
	cachedRuleSets = 512
)
