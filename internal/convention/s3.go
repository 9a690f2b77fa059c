package convention

import "github.com/ack-ignore/ackignore/internal/value"

var s3Rows = []row{
	{object: "and prefix tag", apply: exclude("and prefix tag objectSizeGreaterThan objectSizeLessThan accessPointARN")},
	{object: "filter prefix status", apply: exclude("filter prefix")},
	{object: "date days", apply: exclude("date days expiredObjectDeleteMarker")},
	{object: "eventBridgeConfiguration", apply: choices("eventBridgeConfiguration")},
	{object: "redirectAllRequestsTo indexDocument", apply: func(f *Facts, website *value.Shape) {
		for _, other := range []string{"indexDocument", "errorDocument", "routingRules"} {
			exclude("redirectAllRequestsTo "+other)(f, website)
		}
	}},
	{object: "sseAlgorithm kmsMasterKeyID", apply: func(f *Facts, _ *value.Shape) { f.Pivot = "sseAlgorithm" }},

	{list: "days storageClass", apply: identifyBy("storageClass")},
	{list: "noncurrentDays storageClass", apply: identifyBy("storageClass")},
	// These lists never have a second element.
	{list: "applyServerSideEncryptionByDefault", apply: identifyBy("")},
	{list: "objectOwnership", apply: identifyBy("")},
}
