//go:build soak

package soak

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	ec2api "github.com/aws-controllers-k8s/ec2-controller/apis/v1alpha1"
	iamapi "github.com/aws-controllers-k8s/iam-controller/apis/v1alpha1"
	sqsapi "github.com/aws-controllers-k8s/sqs-controller/apis/v1alpha1"
	"github.com/aws/aws-sdk-go-v2/service/ec2"
	ec2types "github.com/aws/aws-sdk-go-v2/service/ec2/types"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	sqstypes "github.com/aws/aws-sdk-go-v2/service/sqs/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ack-ignore/ackignore/test/internal/fakeiam"
)

// model is who owns what in one resource. Elements are numbers, which each kind spells in its own way.
type model struct {
	name        string
	own, theirs []int
	// setting is a value that edits change.
	setting int
	// overridden is set from someone else's change of the setting until the next edit of it.
	overridden, described bool
}

// kind is how a model is declared, and how it shows in AWS.
type kind interface {
	declare(m model) client.Object
	// want and live describe what AWS must hold, and what it holds.
	want(m model) []string
	live(ctx context.Context, name string) ([]string, error)
	// add is someone else's write of an element.
	add(ctx context.Context, name string, element int) error
}

func spell[T any](spelling func(int) T, lists ...[]int) (spelt []T) {
	for _, element := range slices.Concat(lists...) {
		spelt = append(spelt, spelling(element))
	}
	return spelt
}

var errNotCreated = errors.New("it does not exist")

// roles have policies for elements. Someone else's come with a tag, which only the rule file protects.
type roles struct{ iam *fakeiam.Server }

const (
	roleRules = "undeclared(spec.policies), onchange(spec.maxSessionDuration), writeonly(spec.permissionsBoundary), spec.description, spec.inlinePolicies"
	// theirSession is longer than any that is declared.
	theirSession = "43200"
)

func policyARN(element int) string { return fmt.Sprint("arn:aws:iam::111122223333:policy/p", element) }

func theirTag(element int) string { return fmt.Sprint("org:", element) }

func (roles) declare(m model) client.Object {
	return &iamapi.Role{Spec: iamapi.RoleSpec{
		Name: &m.name, Path: new("/"), Description: new("ours"),
		AssumeRolePolicyDocument: new(policyOf(statement(0))),
		InlinePolicies:           map[string]*string{"declared": new("{}")},
		MaxSessionDuration:       new(int64(3600 + m.setting)),
		PermissionsBoundary:      new(policyARN(m.setting)),
		Policies:                 spell(func(element int) *string { return new(policyARN(element)) }, m.own),
		Tags:                     []*iamapi.Tag{{Key: new("team"), Value: new(fmt.Sprint(m.setting))}},
	}}
}

func (roles) want(m model) []string {
	session, description := fmt.Sprint(3600+m.setting), "ours"
	if m.overridden {
		session = theirSession
	}
	if m.described {
		description = "theirs"
	}
	return slices.Concat(spell(policyARN, m.own, m.theirs), spell(theirTag, m.theirs), []string{
		"team", "services.k8s.aws/controller-version", "services.k8s.aws/namespace", "declared",
		fmt.Sprint("team=", m.setting), "session=" + session, "boundary=" + policyARN(m.setting), "description=" + description,
	})
}

func (k roles) live(_ context.Context, name string) (facts []string, err error) {
	err = k.with(name, func(r *fakeiam.Role) {
		facts = []string{"team=" + r.Tags["team"], "session=" + r.MaxSessionDuration, "boundary=" + r.Boundary, "description=" + r.Description}
		facts = slices.AppendSeq(slices.AppendSeq(slices.AppendSeq(facts, maps.Keys(r.Policies)), maps.Keys(r.Tags)), maps.Keys(r.InlinePolicies))
	})
	return facts, err
}

func (k roles) add(_ context.Context, name string, element int) error {
	return k.with(name, func(r *fakeiam.Role) { r.Policies[policyARN(element)], r.Tags[theirTag(element)] = true, "theirs" })
}

func (k roles) with(name string, use func(*fakeiam.Role)) error {
	if !k.iam.With(name, use) {
		return errNotCreated
	}
	return nil
}

// groups have grants for elements, on two ports that the writers share.
type groups struct {
	ec2 *ec2.Client
	vpc *string
}

func port(element int) int32 { return []int32{22, 443}[element%2] }

func cidr(element int) *string { return new(fmt.Sprintf("10.%d.%d.0/24", element/256, element%256)) }

func (k groups) declare(m model) client.Object {
	return &ec2api.SecurityGroup{Spec: ec2api.SecurityGroupSpec{
		Name: &m.name, Description: new("ours"), VPCID: k.vpc,
		IngressRules: spell(func(element int) *ec2api.IPPermission {
			port := int64(port(element))
			return &ec2api.IPPermission{IPProtocol: new("tcp"), FromPort: &port, ToPort: &port, IPRanges: []*ec2api.IPRange{{CIDRIP: cidr(element)}}}
		}, m.own),
	}}
}

func (groups) want(m model) []string {
	return spell(func(element int) string { return fmt.Sprint(port(element), " ", *cidr(element)) }, m.own, m.theirs)
}

func (k groups) find(ctx context.Context, name string) (group ec2types.SecurityGroup, err error) {
	found, err := k.ec2.DescribeSecurityGroups(ctx, &ec2.DescribeSecurityGroupsInput{Filters: []ec2types.Filter{{Name: new("group-name"), Values: []string{name}}}})
	if err != nil {
		return group, err
	}
	if len(found.SecurityGroups) == 0 {
		return group, errNotCreated
	}
	return found.SecurityGroups[0], nil
}

func (k groups) live(ctx context.Context, name string) (facts []string, err error) {
	group, err := k.find(ctx, name)
	for _, permission := range group.IpPermissions {
		for _, grant := range permission.IpRanges {
			facts = append(facts, fmt.Sprint(*permission.FromPort, " ", *grant.CidrIp))
		}
	}
	return facts, err
}

func (k groups) add(ctx context.Context, name string, element int) error {
	group, err := k.find(ctx, name)
	if err == nil {
		_, err = k.ec2.AuthorizeSecurityGroupIngress(ctx, &ec2.AuthorizeSecurityGroupIngressInput{GroupId: group.GroupId, IpPermissions: []ec2types.IpPermission{{
			IpProtocol: new("tcp"), FromPort: new(port(element)), ToPort: new(port(element)), IpRanges: []ec2types.IpRange{{CidrIp: cidr(element)}},
		}}})
	}
	return err
}

// queues have statements without a Sid for elements. Their setting is declared with a leading zero and comes back
// without it, so each one has to be learnt.
type queues struct{ sqs *sqs.Client }

const queueRules = "undeclared(spec.policy), learn(spec.visibilityTimeout)"

func statement(element int) string {
	return fmt.Sprintf(`{"Action":"sqs:SendMessage","Effect":"Allow","Principal":{"AWS":"arn:aws:iam::111122223333:role/r%d"},"Resource":"*"}`, element)
}

func policyOf(statements ...string) string {
	return `{"Version":"2012-10-17","Statement":[` + strings.Join(statements, ",") + `]}`
}

func (queues) declare(m model) client.Object {
	return &sqsapi.Queue{Spec: sqsapi.QueueSpec{
		QueueName: &m.name, VisibilityTimeout: new(fmt.Sprint("0", 60+m.setting)), Policy: new(policyOf(spell(statement, m.own)...)),
	}}
}

func (queues) want(m model) []string {
	return append(spell(statement, m.own, m.theirs), fmt.Sprint(60+m.setting))
}

func (k queues) read(ctx context.Context, name string) (url *string, timeout string, statements []string, err error) {
	found, err := k.sqs.GetQueueUrl(ctx, &sqs.GetQueueUrlInput{QueueName: &name})
	if _, missing := errors.AsType[*sqstypes.QueueDoesNotExist](err); missing {
		return nil, "", nil, errNotCreated
	} else if err != nil {
		return nil, "", nil, err
	}
	got, err := k.sqs.GetQueueAttributes(ctx, &sqs.GetQueueAttributesInput{QueueUrl: found.QueueUrl, AttributeNames: []sqstypes.QueueAttributeName{"All"}})
	if err != nil {
		return nil, "", nil, err
	}
	var policy struct{ Statement []any }
	err = json.Unmarshal([]byte(got.Attributes["Policy"]), &policy)
	for _, each := range policy.Statement {
		text, _ := json.Marshal(each) // It has just been decoded.
		statements = append(statements, string(text))
	}
	return found.QueueUrl, got.Attributes["VisibilityTimeout"], statements, err
}

func (k queues) live(ctx context.Context, name string) ([]string, error) {
	_, timeout, statements, err := k.read(ctx, name)
	return append(statements, timeout), err
}

func (k queues) add(ctx context.Context, name string, element int) error {
	url, _, statements, err := k.read(ctx, name)
	if err == nil {
		_, err = k.sqs.SetQueueAttributes(ctx, &sqs.SetQueueAttributesInput{
			QueueUrl: url, Attributes: map[string]string{"Policy": policyOf(append(statements, statement(element))...)},
		})
	}
	return err
}
