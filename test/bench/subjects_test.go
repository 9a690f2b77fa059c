//go:build unix

package bench

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// subject is a drifted resource.
type subject struct {
	kind, declared, live string
	lateInitialized      []string
	// created is set where live is no drift, but what Create makes of declared.
	created bool
}

// yamlList returns size elements, shuffled if they are live: AWS keeps no order.
func yamlList(size int, live bool, element func(i int) string) string {
	elements := make([]string, size)
	for i := range elements {
		elements[i] = element(i)
	}
	if live {
		rand.New(rand.NewPCG(1, 2)).Shuffle(size, func(i, j int) { elements[i], elements[j] = elements[j], elements[i] })
	}
	return "[" + strings.Join(elements, ",") + "]"
}

// role has another description in AWS, and a fifth more tags.
func role(tags int, edited bool) subject {
	spec := func(live bool, description string, seconds, foreign int) string {
		return fmt.Sprintf(`{name: app, path: /, description: %s, maxSessionDuration: %d, assumeRolePolicyDocument: '{}', tags: %s}`,
			description, seconds, yamlList(tags+foreign, live, func(i int) string {
				return fmt.Sprintf(`{key: "%s:%d", value: value-%[2]d}`, owner(i < tags), i)
			}))
	}
	seconds := map[bool]int{false: 3600, true: 7200}[edited]
	return subject{
		kind: "Role", declared: spec(false, "ours", seconds, 0), live: spec(true, "theirs", 3600, tags/5),
		lateInitialized: []string{"MaxSessionDuration", "Path"},
	}
}

// listener has other weights in AWS.
func listener(groups int, edited bool) subject {
	spec := func(live bool, port, weight int) string {
		return fmt.Sprintf(`{port: %d, protocol: HTTP, defaultActions: [{type: forward, forwardConfig: {targetGroups: %s}}]}`,
			port, yamlList(groups, live, func(i int) string {
				return fmt.Sprintf(`{targetGroupARN: "arn:aws:elasticloadbalancing:us-west-2:111122223333:targetgroup/%d", weight: %d}`, i, weight)
			}))
	}
	return subject{kind: "Listener", declared: spec(false, map[bool]int{false: 80, true: 81}[edited], 1), live: spec(true, 80, 2)}
}

// defaulted is a Rule whose weights and stickiness AWS has filled in.
func defaulted(groups int, _ bool) subject {
	spec := func(live bool, weight, more string) string {
		return fmt.Sprintf(`{priority: 1, actions: [{type: forward, forwardConfig: {%s targetGroups: %s}}]}`, more,
			yamlList(groups, live, func(i int) string {
				return fmt.Sprintf(`{targetGroupARN: "arn:aws:elasticloadbalancing:us-west-2:111122223333:targetgroup/%d" %s}`, i, weight)
			}))
	}
	return subject{kind: "Rule", created: true, declared: spec(false, "", ""), live: spec(true, ", weight: 1", "targetGroupStickinessConfig: {enabled: false},")}
}

// securityGroup has five grants to a port, and in AWS a load balancer's beside them.
func securityGroup(grants int, _ bool) subject {
	spec := func(live bool, foreign int) string {
		return "{name: app, description: app, vpcID: vpc-1, ingressRules: " + yamlList(grants/5, live, func(port int) string {
			return fmt.Sprintf("{ipProtocol: tcp, fromPort: %d, toPort: %[1]d, ipRanges: %s}", 8000+port, yamlList(5+foreign, live, func(i int) string {
				return fmt.Sprintf("{cidrIP: 10.%d.%d.0/24, description: %s-%[2]d}", port, i, owner(i < 5))
			}))
		}) + "}"
	}
	return subject{kind: "SecurityGroup", declared: spec(false, 0), live: spec(true, 1)}
}

// routeTable has a fifth more routes in AWS.
func routeTable(routes int, _ bool) subject {
	spec := func(live bool, foreign int) string {
		return "{vpcID: vpc-1, routes: " + yamlList(routes+foreign, live, func(i int) string {
			return fmt.Sprintf("{destinationCIDRBlock: 10.%d.%d.0/24, transitGatewayID: %s-1}", i/256, i%256, owner(i < routes))
		}) + "}"
	}
	return subject{kind: "RouteTable", declared: spec(false, 0), live: spec(true, routes/5)}
}

// queue has a fifth more statements in AWS, which writes a list of one as its element.
func queue(statements int, _ bool) subject {
	spec := func(live bool, foreign int, resource string) string {
		return `{queueName: app, policy: '{"Version":"2012-10-17","Statement":` + yamlList(statements+foreign, live, func(i int) string {
			return fmt.Sprintf(`{"Sid":"%s%d","Effect":"Allow","Principal":{"AWS":"arn:aws:iam::111122223333:role/app-%[2]d"},`+
				`"Action":["sqs:SendMessage","sqs:GetQueueUrl"],"Resource":%s}`, owner(i < statements), i, resource)
		}) + "}'}"
	}
	const arn = `"arn:aws:sqs:us-west-2:111122223333:app"`
	return subject{kind: "Queue", declared: spec(false, 0, "["+arn+"]"), live: spec(true, statements/5, arn)}
}

func owner(isOwn bool) string { return map[bool]string{true: "team", false: "org"}[isOwn] }
