// Package ignore is the rule language: it parses rules, checks them against a Go type, and merges
// a declared value with a live one so that the differences which the rules cover disappear.
// It works on any struct with JSON tags and knows no reconciler.
//
// Rules are separated by commas or line ends. A line that starts with # is a comment.
//
//	rule    = path
//	        | ("undeclared" | "onchange" | "learn") "(" path ")"
//	        | ("omit" | "order" | "zero" | "writeonly" | "case" | "format") "(" path ")"
//	        | "default" "(" path "," JSON ")"
//	        | "key" "(" path "," member {"," member} ")"
//	        | "tag" "(" pattern ")"
//	path    = "spec" {"." name | ".@json" | "[*]" | "[" pattern "]" | "[" term {"," term} "]"}
//	term    = member ("=" | "!=") pattern | member ("<" | "<=" | ">" | ">=") number
//	member  = name {"." name}
//	name    = text, or after a dot also text in double quotes
//	pattern = text, bare or in double quotes, where * matches any run of characters
//
// Good paths:
//
//	spec.scalingConfig.desiredSize
//	spec.inlinePolicies["org.audit"]
//	spec.tags[key=org:*]
//	spec.actions[*].forwardConfig.targetGroups[*].weight
//	spec.policy.@json.Statement[Sid=AWSLogDelivery*]
//
// Bad paths:
//
//	description                    // does not start at spec
//	/spec/description              // a JSON pointer
//	spec.tags[0]                   // an index: services reorder lists
//	spec.tags.value                // enters a list without [*]
//	spec.inlinePolicies.org.audit  // a key with dots needs quotes
//
// "spec" is the struct's member of that name or, if it has none, the struct itself.
package ignore
