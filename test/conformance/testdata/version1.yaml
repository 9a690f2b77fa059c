# What the controller of commit f0d6323 had stored, and what AWS had, after the steps of the stories in stories.yaml and
# more-stories.yaml. These records are in users' clusters: never write one anew.
- story: "own firewall rules come and go beside someone else's"
  after: 1
  record: "1:uid-1:AAAAADFe1qUudYScP9I8rajWTiPphLJ-srA6k8yAkJsAwVoeO_kY04ePmg"
  aws: {"ingressRules": [{"fromPort": 443, "ipProtocol": "tcp", "ipRanges": [{"cidrIP": "10.1.0.0/16"}], "toPort": 443}, {"fromPort": 22, "ipProtocol": "tcp", "ipRanges": [{"cidrIP": "0.0.0.0/0"}], "toPort": 22}]}
- story: "own firewall rules come and go beside someone else's"
  after: 2
  record: "1:uid-1:AAAAADFe1qUudYScP9I8rajWTiPphLJ-srA6k8yAkJsAwVoeO_kY04ePmg"
  aws: {"ingressRules": [{"fromPort": 443, "ipProtocol": "tcp", "ipRanges": [{"cidrIP": "10.1.0.0/16"}, {"cidrIP": "10.9.0.0/16"}], "toPort": 443}, {"fromPort": 22, "ipProtocol": "tcp", "ipRanges": [{"cidrIP": "0.0.0.0/0"}], "toPort": 22}]}
- story: "own firewall rules come and go beside someone else's"
  after: 3
  record: "1:uid-1:AAAAAI0jT4d6x4ScP9I8rajWTiPphLJ-srA6k8yAkJsAwVoeO_kYGTT3lQ"
  aws: {"ingressRules": [{"fromPort": 443, "ipProtocol": "tcp", "ipRanges": [{"cidrIP": "10.1.0.0/16"}, {"cidrIP": "10.9.0.0/16"}], "toPort": 443}, {"fromPort": 22, "ipProtocol": "tcp", "ipRanges": [{"cidrIP": "10.0.0.0/8"}], "toPort": 22}]}
- story: "own firewall rules come and go beside someone else's"
  after: 4
  record: "1:uid-1:AAAAAI0jT4d6x4ScP9I8rajWTiPphLJ-srA6k8yAkJv40oH2"
  aws: {"ingressRules": [{"fromPort": 443, "ipProtocol": "tcp", "ipRanges": [{"cidrIP": "10.9.0.0/16"}], "toPort": 443}, {"fromPort": 22, "ipProtocol": "tcp", "ipRanges": [{"cidrIP": "10.0.0.0/8"}], "toPort": 22}]}
- story: "a removed tag goes once, and is then anyone's"
  after: 1
  record: "1:uid-1:AAAAABiMWTjK3AAi2YDwyucAbLDDCAsuhLJ-srA6k8yAkJsA-KW-PvO5hPuV88Ut2K5LeEGzqqx1"
  aws: {"tags": [{"key": "team", "value": "a"}, {"key": "tier", "value": "1"}]}
- story: "a removed tag goes once, and is then anyone's"
  after: 2
  record: "1:uid-1:AAAAABiMWTjK3AAi2YDwyucAbLDDCAsuhLJ-srA6k8yAkJsA-KW-PvO5hPuV88Ut2K5LeEGzqqx1"
  aws: {"tags": [{"key": "team", "value": "a"}, {"key": "tier", "value": "1"}, {"key": "billing", "value": "7"}]}
- story: "a removed tag goes once, and is then anyone's"
  after: 3
  record: "1:uid-1:AAAAABiMWTjK3ABssMMICy6Esn6ysDqTzICQm4T7lfPFLdiuS3hBH_go-A"
  aws: {"tags": [{"key": "team", "value": "a"}, {"key": "billing", "value": "7"}]}
- story: "a removed tag goes once, and is then anyone's"
  after: 4
  record: "1:uid-1:AAAAABiMWTjK3ABssMMICy6Esn6ysDqTzICQm4T7lfPFLdiuS3hBH_go-A"
  aws: {"tags": [{"key": "team", "value": "a"}, {"key": "tier", "value": "1"}]}
- story: "an edited statement without a Sid replaces itself, and no other"
  after: 1
  record: "1:uid-1:AAAAhLJ-srA6k8yAkJuEubISfMCdfSdhjwDH4b9um3J35dWb"
  aws: {"policy": "{\"Version\":\"2012-10-17\",\"Statement\":[{\"Effect\":\"Allow\",\"Principal\":\"*\",\"Action\":\"sqs:*\",\"Resource\":\"q\"}]}"}
- story: "an edited statement without a Sid replaces itself, and no other"
  after: 2
  record: "1:uid-1:AAAAhLJ-srA6k8yAkJuEubISfMCdfSdhjwDH4b9um3J35dWb"
  aws: {"policy": "{\"Version\":\"2012-10-17\",\"Statement\":[{\"Effect\":\"Allow\",\"Principal\":\"*\",\"Action\":\"sqs:*\",\"Resource\":\"q\"},{\"Effect\":\"Deny\",\"Principal\":\"*\",\"Action\":\"sqs:DeleteQueue\",\"Resource\":\"q\"}]}"}
- story: "an edited statement without a Sid replaces itself, and no other"
  after: 3
  record: "1:uid-1:AAAAADjgqCq4l4SyfrKwOpPMgJCbhLmyEnzAnX0nYY_uubTl"
  aws: {"policy": "{\"Version\":\"2012-10-17\",\"Statement\":[{\"Effect\":\"Allow\",\"Principal\":\"*\",\"Action\":\"sqs:SendMessage\",\"Resource\":\"q\"},{\"Effect\":\"Deny\",\"Principal\":\"*\",\"Action\":\"sqs:DeleteQueue\",\"Resource\":\"q\"}]}"}
- story: "an edited statement without a Sid replaces itself, and no other"
  after: 4
  record: "1:uid-1:AAAAhLJ-srA6k8yAkJuEubISfMCdfSdhj3LM0EY"
  aws: {"policy": "{\"Version\":\"2012-10-17\",\"Statement\":[{\"Effect\":\"Deny\",\"Principal\":\"*\",\"Action\":\"sqs:DeleteQueue\",\"Resource\":\"q\"}]}"}
- story: "what reached AWS just before a failure is still the user's"
  after: 1
  record: "1:uid-1:AAAAhJm8CRCGok88oj2Esn6ysDqTzICQmwDEYgzc3VDSHugP"
  aws: {"policies": ["app", "org-guard"]}
- story: "what reached AWS just before a failure is still the user's"
  after: 2
  record: "1:uid-1:AAAAACDxsIPS34SZvAkQhqJPPKI9hLJ-srA6k8yAkJsAxGIM3N1QQF2yBg"
  aws: {"policies": ["app", "org-guard", "admin"]}
- story: "what reached AWS just before a failure is still the user's"
  after: 3
  record: "1:uid-1:AAAAhJm8CRCGok88oj2Esn6ysDqTzICQmwDEYgzc3VDSHugP"
  aws: {"policies": ["app", "org-guard"]}
- story: "a lost record removes nothing, and is built again"
  after: 1
  record: "1:uid-1:AAAAAHNcEzxjLYSZvAkQhqJPPKI9hLJ-srA6k8yAkJsAxGIM3N1QcId9hw"
  aws: {"policies": ["app", "logs"]}
- story: "a lost record removes nothing, and is built again"
  after: 2
  record: "1:uid-1:AAAAAHNcEzxjLYSZvAkQhqJPPKI9hLJ-srA6k8yAkJsAxGIM3N1QcId9hw"
  aws: {"policies": ["app", "logs", "org-guard"]}
- story: "a lost record removes nothing, and is built again"
  after: 3
  record: "1:uid-1:AAAAAHNcEzxjLYSZvAkQhqJPPKI9hLJ-srA6k8yAkJsAxGIM3N1QcId9hw"
  aws: {"policies": ["app", "logs", "org-guard"]}
- story: "a lost record removes nothing, and is built again"
  after: 4
  record: "1:uid-1:AAAAhJm8CRCGok88oj2Esn6ysDqTzICQmwDEYgzc3VDSHugP"
  aws: {"policies": ["app", "org-guard"]}
- story: "an edit of a ceded value is applied once"
  after: 1
  record: "1:uid-1:AAAAhBXDzHtS04ubPGuBWkWwv7Yw5X1eOYSyfrKwOpPMgJCbQvsJbg"
  aws: {"description": "a", "maxSessionDuration": 3600}
- story: "an edit of a ceded value is applied once"
  after: 2
  record: "1:uid-1:AAAAhBXDzHtS04ubPGuBWkWwv7Yw5X1eOYSyfrKwOpPMgJCbQvsJbg"
  aws: {"description": "a", "maxSessionDuration": 5000}
- story: "an edit of a ceded value is applied once"
  after: 3
  record: "1:uid-1:AAAAhBXDzHtS04ubPGuBWkWwv7Yw5X1eOYSyfrKwOpPMgJCbQvsJbg"
  aws: {"description": "b", "maxSessionDuration": 5000}
- story: "an edit of a ceded value is applied once"
  after: 4
  record: "1:uid-1:AAAAhBXDzHtS04ubPGuBWkWwv7YwFAC9VYSyfrKwOpPMgJCb0EWJgQ"
  aws: {"description": "b", "maxSessionDuration": 7200}
- story: "an edit of a ceded value is applied once"
  after: 5
  record: "1:uid-1:AAAAhBXDzHtS04ubPGuBWkWwv7YwFAC9VYSyfrKwOpPMgJCb0EWJgQ"
  aws: {"description": "b", "maxSessionDuration": 5000}
- story: "only the weight that was edited is applied"
  after: 1
  record: "1:uid-1:AAAAgVEiXhGeeipFNxGEfqkXpTn9MJkn6YSyfrKwOpPMgJCbgeKxmvoTeeMvRI3ry1yo"
  aws: {"defaultActions": [{"forwardConfig": {"targetGroups": [{"targetGroupARN": "blue", "weight": 90}, {"targetGroupARN": "green", "weight": 10}]}, "type": "forward"}]}
- story: "only the weight that was edited is applied"
  after: 2
  record: "1:uid-1:AAAAgVEiXhGeeipFNxGEfqkXpTn9MJkn6YSyfrKwOpPMgJCbgeKxmvoTeeMvRI3ry1yo"
  aws: {"defaultActions": [{"forwardConfig": {"targetGroups": [{"targetGroupARN": "blue", "weight": 30}, {"targetGroupARN": "green", "weight": 70}]}, "type": "forward"}]}
- story: "only the weight that was edited is applied"
  after: 3
  record: "1:uid-1:AAAAgVEiXhGeehsxjl-EfqkXpTn9MJkn6YSyfrKwOpPMgJCbgeKxmvoTeeMvRI1LWI7y"
  aws: {"defaultActions": [{"forwardConfig": {"targetGroups": [{"targetGroupARN": "blue", "weight": 30}, {"targetGroupARN": "green", "weight": 0}]}, "type": "forward"}]}
- story: "AWS's form of an action is learnt, and edits, removals and drift still count"
  after: 1
  record: "1:uid-1:AAABIBeW7dWu0WcehnCjYrCsdh90cCx3TgDcas_W-ABkCKKo"
  aws: {"actions": [{"forwardConfig": {"targetGroupStickinessConfig": {"enabled": false}, "targetGroups": [{"targetGroupARN": "blue", "weight": 1}]}, "targetGroupARN": "blue", "type": "forward"}]}
- story: "AWS's form of an action is learnt, and edits, removals and drift still count"
  after: 2
  record: "1:uid-1:AAABIBeW7dWu0WcehnCjYrCsdh90cCx3TgDcas_W-ABkCKKo"
  aws: {"actions": [{"forwardConfig": {"targetGroupStickinessConfig": {"enabled": false}, "targetGroups": [{"targetGroupARN": "blue", "weight": 1}]}, "targetGroupARN": "blue", "type": "forward"}]}
- story: "AWS's form of an action is learnt, and edits, removals and drift still count"
  after: 3
  record: "1:uid-1:AAABIBeW7dWu0WcehnCjYrCsdh90cCx3TgDcatdRCAABYzFg"
  aws: {"actions": [{"forwardConfig": {"targetGroupStickinessConfig": {"enabled": false}, "targetGroups": [{"targetGroupARN": "blue", "weight": 1}]}, "targetGroupARN": "blue", "type": "forward"}]}
- story: "AWS's form of an action is learnt, and edits, removals and drift still count"
  after: 4
  record: "1:uid-1:AAABIBeW7dWu9zkxPvy7znpn_vKI8IbPNQDcatlM2ACpM7UF"
  aws: {"actions": [{"forwardConfig": {"targetGroupStickinessConfig": {"durationSeconds": 60, "enabled": true}, "targetGroups": [{"targetGroupARN": "blue", "weight": 1}]}, "targetGroupARN": "blue", "type": "forward"}]}
- story: "AWS's form of an action is learnt, and edits, removals and drift still count"
  after: 5
  record: "1:uid-1:AAABIBeW7dWu0WcehnCjYrCsdh90cCx3TgDcattIqAD2RarO"
  aws: {"actions": [{"forwardConfig": {"targetGroupStickinessConfig": {"enabled": false}, "targetGroups": [{"targetGroupARN": "blue", "weight": 1}]}, "targetGroupARN": "blue", "type": "forward"}]}
- story: "a rule never turns a removal that the controller cannot send into a loop"
  after: 1
  record: "1:uid-1:AAABBhpnBru9GtEK7jUifbQAAAAAAAAAAADcas_TEABC5OZf"
  aws: {"queueName": "q", "visibilityTimeout": "60"}
- story: "a new secret alone is sent"
  after: 1
  record: "1:uid-1:AAAAgwsyuF5RiwDEhfGEjdgCyOj25FpkE4SyfrKwOpPMgJCbPJqI9w"
  aws: {}
- story: "a new secret alone is sent"
  after: 2
  record: "1:uid-1:AgDcatGA1QAAiwsyuF5Riw6A9jOEjdgCyOj25FpkE4SyfrKwOpPMgJCbA1NblA"
  aws: {}
- story: "a new secret alone is sent"
  after: 3
  record: "1:uid-1:AAAAgwsyuF5Riw6A9jOEjdgCyOj25FpkE4SyfrKwOpPMgJCbCkqDmw"
  aws: {}
- story: "a value that has landed is ceded while the creation goes on"
  after: 1
  record: "1:uid-1:AQDcas-sAAAAglpFsL-2MOV9XjkKxGIM3N1QajABRQ"
  aws: {"maxSessionDuration": 3600}
- story: "an edit during the creation is applied"
  after: 1
  record: "1:uid-1:AQDcas-sAAAACsRiDNzdUIu5Wo4"
  aws: {}
- story: "a lost record applies no edit again"
  after: 1
  record: "1:uid-1:AAAAhBXDzHtS04ubPGuBWkWwv7Yw5X1eOYSyfrKwOpPMgJCbQvsJbg"
  aws: {"maxSessionDuration": 3600}
- story: "a lost record applies no edit again"
  after: 2
  record: "1:uid-1:AAAAhBXDzHtS04ubPGuBWkWwv7Yw5X1eOYSyfrKwOpPMgJCbQvsJbg"
  aws: {"maxSessionDuration": 5000}
- story: "a lost record applies no edit again"
  after: 3
  record: "1:uid-1:AAAAhBXDzHtS04ubPGuBWkWwv7YwFAC9VYSyfrKwOpPMgJCb0EWJgQ"
  aws: {"maxSessionDuration": 7200}
- story: "a removed policy leaves no stub"
  after: 1
  record: "1:uid-1:AAAAADjgqCq4l4SyfrKwOpPMgJCbhLmyEnzAnVlFlNcAwhMmHjbKxQGL0w"
  aws: {"policy": "{\"Version\":\"2012-10-17\",\"Statement\":[{\"Effect\":\"Allow\",\"Principal\":\"*\",\"Action\":\"sqs:SendMessage\",\"Resource\":\"q\"}]}"}
- story: "a removed policy leaves no stub"
  after: 2
  record: "1:uid-1:AAAAhLJ-srA6k8yAkJuEubISfMCdWUWU1xq0O18"
  aws: {}
- story: "a removed redrive policy leaves no stub"
  after: 1
  record: "1:uid-1:AAAAAAqcALTvuIQOKxzrDXcYw7AlhLJ-srA6k8yAkJsAx7vjEKPXxgGqyg"
  aws: {"redrivePolicy": "{\"deadLetterTargetArn\":\"dead\",\"maxReceiveCount\":5}"}
- story: "a removed redrive policy leaves no stub"
  after: 2
  record: "1:uid-1:AAAAhA4rHOsNdxjDsCWEsn6ysDqTzICQm4dVKV4"
  aws: {}
- story: "an identifier that AWS generates is stored under undeclared"
  after: 1
  record: "1:uid-1:AAAAAAsyuF5RiwCHxzDng5iEsn6ysDqTQjiB4fBkN2M"
  aws: {"description": "a", "name": "role-1"}
- story: "an identifier that AWS generates is stored under undeclared"
  after: 2
  record: "1:uid-1:AAAAAAsyuF5RiwCHxzDng5iEsn6ysDqTQjiB4fBkN2M"
  aws: {"description": "b", "name": "role-1"}
- story: "a rule that is added later starts from the present spec, if the controller was down"
  after: 2
  record: "1:uid-1:AAAAhJm8CRCGok88oj2Esn6ysDqTzICQmwDEYgzc3VDSHugP"
  aws: {"policies": ["app", "logs"]}
- story: "a rule that is added later starts from the present spec, if the controller was down"
  after: 3
  record: "1:uid-1:AAAAAFbKS9RPfoSZvAkQhqJPPKI9hLJ-srA6k8yAkJstOV9M"
  aws: {"policies": ["web", "logs"]}
- story: "an element is handed over under a bare path, and stays in AWS"
  after: 1
  record: "1:uid-1:AAAAAHNcEzxjLYSZvAkQhqJPPKI9hLJ-srA6k8yAkJsAxGIM3N1QcId9hw"
  aws: {"policies": ["app", "logs"]}
- story: "an element is handed over under a bare path, and stays in AWS"
  after: 2
  record: "1:uid-1:AAAAhJm8CRCGoqtT9m2Esn6ysDqTzICQmwDEYgzc3VBpJluL"
  aws: {"policies": ["app", "logs"]}
- story: "an element is handed over under a bare path, and stays in AWS"
  after: 3
  record: "1:uid-1:AAAAhJm8CRCGok88oj2Esn6ysDqTzICQmwDEYgzc3VDSHugP"
  aws: {"policies": ["app", "logs"]}
- story: "a grant is the user's however EC2 spells it"
  after: 1
  record: "1:uid-1:AAAAAADaLtiMmwA0Sybp0XIAjSNPh3rHhJw_0jytqNZOI-mEsn6ysDqTzICQmwD5Q4N2JGvjRQCH"
  aws: {"ingressRules": [{"fromPort": 22, "ipProtocol": "tcp", "ipRanges": [{"cidrIP": "10.0.0.0/8"}, {"cidrIP": "192.168.1.0/24"}], "toPort": 22}, {"ipProtocol": "-1", "userIDGroupPairs": [{"description": "self", "groupID": "sg-self", "userID": "111122223333"}]}]}
- story: "a grant is the user's however EC2 spells it"
  after: 2
  record: "1:uid-1:AAAAAADaLtiMmwA0Sybp0XIAjSNPh3rHhJw_0jytqNZOI-mEsn6ysDqTzICQmwD5Q4N2JGvjRQCH"
  aws: {"ingressRules": [{"fromPort": 22, "ipProtocol": "tcp", "ipRanges": [{"cidrIP": "10.0.0.0/8"}, {"cidrIP": "192.168.1.0/24"}, {"cidrIP": "172.16.0.0/12"}], "toPort": 22}, {"ipProtocol": "-1", "userIDGroupPairs": [{"description": "self", "groupID": "sg-self", "userID": "111122223333"}, {"groupID": "sg-theirs", "userID": "111122223333"}]}]}
- story: "a grant is the user's however EC2 spells it"
  after: 3
  record: "1:uid-1:AAAAAI0jT4d6x4ScP9I8rajWTiPphLJ-srA6k8yAkJv40oH2"
  aws: {"ingressRules": [{"fromPort": 22, "ipProtocol": "tcp", "ipRanges": [{"cidrIP": "10.0.0.0/8"}, {"cidrIP": "172.16.0.0/12"}], "toPort": 22}, {"ipProtocol": "-1", "userIDGroupPairs": [{"groupID": "sg-theirs", "userID": "111122223333"}]}]}
- story: "a route changes its target, goes, and is then anyone's"
  after: 1
  record: "1:uid-1:AAAAAB7YpU35zACCNlfCUFMAjvaOELVYhLJ-srA6k8yAkJsAt-XbPuc6hMuf9sV844ai90-Fr8Bc"
  aws: {"routes": [{"destinationCIDRBlock": "0.0.0.0/0", "natGatewayID": "nat-1"}, {"destinationIPv6CIDRBlock": "::/0", "egressOnlyInternetGatewayID": "e-1"}]}
- story: "a route changes its target, goes, and is then anyone's"
  after: 2
  record: "1:uid-1:AAAAAB7YpU35zACCNlfCUFMAjvaOELVYhLJ-srA6k8yAkJsAt-XbPuc6hMuf9sV844ai90-Fr8Bc"
  aws: {"routes": [{"destinationCIDRBlock": "0.0.0.0/0", "natGatewayID": "nat-1"}, {"destinationIPv6CIDRBlock": "::/0", "egressOnlyInternetGatewayID": "e-1"}, {"destinationPrefixListID": "pl-1", "gatewayID": "vpce-1"}]}
- story: "a route changes its target, goes, and is then anyone's"
  after: 3
  record: "1:uid-1:AAAAAB7YpU35zAA1EvmJxJQAgjZXwlBThLJ-srA6k8yAkJsAt-XbPuc6hMuf9sV844ai90_m9Tlp"
  aws: {"routes": [{"destinationPrefixListID": "pl-1", "gatewayID": "vpce-1"}, {"destinationCIDRBlock": "0.0.0.0/0", "transitGatewayID": "tgw-1"}, {"destinationIPv6CIDRBlock": "::/0", "egressOnlyInternetGatewayID": "e-1"}]}
- story: "a route changes its target, goes, and is then anyone's"
  after: 4
  record: "1:uid-1:AAAAhLJ-srA6k8yAkJuEy5_2xXzjhqL3T2C1674"
  aws: {"routes": [{"destinationPrefixListID": "pl-1", "gatewayID": "vpce-1"}]}
- story: "a route changes its target, goes, and is then anyone's"
  after: 5
  record: "1:uid-1:AAAAhLJ-srA6k8yAkJuEy5_2xXzjhqL3T2C1674"
  aws: {"routes": [{"destinationPrefixListID": "pl-1", "gatewayID": "vpce-1"}, {"destinationIPv6CIDRBlock": "::/0", "egressOnlyInternetGatewayID": "e-1"}]}
- story: "onchange on routes keeps a failover, and applies an edit of another route"
  after: 1
  record: "1:uid-1:AAAAgY72jhC1WCGq-U2Esn6ysDqTzICQmwG35ds-5zoBwgPmMbN2hMuf9sV841ibDuuB0jN1Mp0Yw-dQm47cF_Q"
  aws: {"routes": [{"destinationCIDRBlock": "0.0.0.0/0", "natGatewayID": "nat-1"}, {"destinationCIDRBlock": "10.1.0.0/16", "transitGatewayID": "t-1"}]}
- story: "onchange on routes keeps a failover, and applies an edit of another route"
  after: 2
  record: "1:uid-1:AAAAgY72jhC1WCGq-U2Esn6ysDqTzICQmwG35ds-5zoBwgPmMbN2hMuf9sV841ibDuuB0jN1Mp0Yw-dQm47cF_Q"
  aws: {"routes": [{"destinationCIDRBlock": "0.0.0.0/0", "networkInterfaceID": "eni-1"}, {"destinationCIDRBlock": "10.1.0.0/16", "transitGatewayID": "t-1"}]}
- story: "onchange on routes keeps a failover, and applies an edit of another route"
  after: 3
  record: "1:uid-1:AAAAgY72jhC1WCGq-U2Esn6ysDqTzICQmwG35ds-5zoBwgPmMbN2hMuf9sV841ibDuuB0jN1Mp0YyQkOHWL-XPU"
  aws: {"routes": [{"destinationCIDRBlock": "0.0.0.0/0", "networkInterfaceID": "eni-1"}, {"destinationCIDRBlock": "10.1.0.0/16", "transitGatewayID": "t-2"}]}
- story: "onchange on routes keeps a failover, and applies an edit of another route"
  after: 4
  record: "1:uid-1:AAAAgY72jhC1WPVR0k2Esn6ysDqTzICQmwG35ds-5zoBwgPmMbN2hMuf9sV841ibDuuB0jN1Mp0YyQkOHd1MTkM"
  aws: {"routes": [{"destinationCIDRBlock": "0.0.0.0/0", "natGatewayID": "nat-2"}, {"destinationCIDRBlock": "10.1.0.0/16", "transitGatewayID": "t-2"}]}
- story: "onchange on the whole spec never fights"
  after: 1
  record: "1:uid-1:AAAAAQEvUesOAYELMrheUYscl1f5AQ2g1fZNj4FaRbC_tjDlfV45gVtsroVcyC7skcGBiEOnLK7IzLTr0wGYwao_IGSEsn6ysDqTUzkY_4G7H7zBicljxRHrAfwSI2HCMLYG3Dg"
  aws: {"description": "a", "inlinePolicies": {"one": "{\"Version\":\"2012-10-17\",\"Statement\":[{\"Effect\":\"Allow\",\"Action\":\"s3:*\",\"Resource\":\"*\"}]}"}, "maxSessionDuration": 3600, "policies": ["p", "q"], "tags": [{"key": "k", "value": "v"}]}
- story: "onchange on the whole spec never fights"
  after: 2
  record: "1:uid-1:AAAAAQEvUesOAYELMrheUYscl1f5AQ2g1fZNj4FaRbC_tjDlfV45gVtsroVcyC7skcGBiEOnLK7IzLTr0wGYwao_IGSEsn6ysDqTUzkY_4G7H7zBicljxRHrAfwSI2HCMLYG3Dg"
  aws: {"description": "z", "maxSessionDuration": 9, "policies": ["q", "x"], "tags": [{"key": "k", "value": "w"}, {"key": "o", "value": "o"}]}
- story: "onchange on the whole spec never fights"
  after: 3
  record: "1:uid-1:AAAAAQha7KIDW4ELMrheUYvz9G1NAQ2g1fZNj4EW2EU4NR_SWeOvgVpFsL-2MOV9XjmBW2yuhVzILuyRwQFwPKPn1ByBiEOnLK7IzLTr0wGYwao_IGSEsn6ysDqTUzkY_4G7H7zBicmAxSYzAfwSI2HCMEG1_To"
  aws: {"description": "b", "maxSessionDuration": 9, "policies": ["r", "x"], "tags": [{"key": "k", "value": "w"}, {"key": "o", "value": "o"}, {"key": "m", "value": "m"}]}
- story: "onchange on the whole spec never fights"
  after: 4
  record: "1:uid-1:AAAAAQha7KIDWwENoNX2TY-BFthFODUf0lnjr4FbbK6FXMgu7JHBAXA8o-fUHIGIQ6csrsjMtOvTAZjBqj8gZISyfrKwOpNTORj_gbsfvMGJyYDFJjMB_BIjYcIwrSwsxA"
  aws: {"policies": ["r", "x"], "tags": [{"key": "k", "value": "w"}, {"key": "o", "value": "o"}, {"key": "m", "value": "m"}]}
- story: "onchange on the whole spec never fights"
  after: 5
  record: "1:uid-1:AAAAAQha7KIDWwENoNX2TY-BFthFODUf0lnjr4FbbK6FXMgu7JHBAXA8o-fUHIGIQ6csrsjMtOvTAZjBqj8gZISyfrKwOpNTORj_gbsfvMGJyYDFJjMB_BIjYcIwrSwsxA"
  aws: {"description": "again", "policies": ["r", "x"], "tags": [{"key": "k", "value": "w"}, {"key": "o", "value": "o"}, {"key": "m", "value": "m"}]}
- story: "an edit back to an earlier value is applied"
  after: 1
  record: "1:uid-1:AAAAAAUxdXRumoEGGmcGu71PxdDNhCPv98T6v6UsQsGEsn6ysDqTzICQmwC0EuhgaUmE-5XzxS3Yrkt4QUJVhrQ"
  aws: {"tags": {"a": "1", "b": "2"}, "visibilityTimeout": "30"}
- story: "an edit back to an earlier value is applied"
  after: 2
  record: "1:uid-1:AAAAAAUxdXRumoEGGmcGu71PxdDNhCPv98T6v6UsQsGEsn6ysDqTzICQmwC0EuhgaUmE-5XzxS3Yrkt4QUJVhrQ"
  aws: {"tags": {"a": "1", "b": "2", "c": "3"}, "visibilityTimeout": "60"}
- story: "an edit back to an earlier value is applied"
  after: 3
  record: "1:uid-1:AAAAAAUxdXRumoEGGmcGu72uDkY7hCPv98T6v6UsQsGEsn6ysDqTzICQmwC0EuhgaUmE-5XzxS3Yrkt4QWJCWY8"
  aws: {"tags": {"a": "1", "b": "2", "c": "3"}, "visibilityTimeout": "60"}
- story: "an edit back to an earlier value is applied"
  after: 4
  record: "1:uid-1:AAAAAAUxdXRumoEGGmcGu72uDkY7hCPv98T6v6UsQsGEsn6ysDqTzICQmwC0EuhgaUmE-5XzxS3Yrkt4QWJCWY8"
  aws: {"tags": {"a": "1", "b": "2", "c": "3"}, "visibilityTimeout": "90"}
- story: "an edit back to an earlier value is applied"
  after: 5
  record: "1:uid-1:AAAAAAUxdXRumoEGGmcGu71PxdDNhCPv98T6v6UsQsEAQmtrvKTbhLJ-srA6k8yAkJuE-5XzxS3Yrkt4QSXYTCM"
  aws: {"tags": {"a": "1", "c": "3"}, "visibilityTimeout": "30"}
- story: "an edit back to an earlier value is applied"
  after: 6
  record: "1:uid-1:AAAAgQYaZwa7vU_F0M2EI-_3xPq_pSxCwYSyfrKwOpPMgJCbhPuV88Ut2K5LeEGpk0SR"
  aws: {"visibilityTimeout": "30"}
- story: "one principal and one action leave a shared statement"
  after: 1
  record: "1:uid-1:AAAAAF8pGpI01QBnF-o6F-sAhhDXC6-gAJCIXYv5MACc36YbtWWEsn6ysDqTzICQm4S5shJ8wJ1ZRZTXAMITJh42ygDpkrBbkEsA-Yhdr2M1dsPXWQ"
  aws: {"policy": "{\"Version\":\"2012-10-17\",\"Statement\":[{\"Sid\":\"Use\",\"Effect\":\"Allow\",\"Principal\":{\"AWS\":[\"a\",\"b\"]},\"Action\":[\"kms:Decrypt\",\"kms:Encrypt\"],\"Resource\":\"*\"}]}"}
- story: "one principal and one action leave a shared statement"
  after: 2
  record: "1:uid-1:AAAAAF8pGpI01QBnF-o6F-sAhhDXC6-gAJCIXYv5MACc36YbtWWEsn6ysDqTzICQm4S5shJ8wJ1ZRZTXAMITJh42ygDpkrBbkEsA-Yhdr2M1dsPXWQ"
  aws: {"policy": "{\"Version\":\"2012-10-17\",\"Statement\":[{\"Sid\":\"Use\",\"Effect\":\"Allow\",\"Principal\":{\"AWS\":[\"a\",\"b\",\"c\"]},\"Action\":[\"kms:Decrypt\",\"kms:Encrypt\"],\"Resource\":\"*\"}]}"}
- story: "one principal and one action leave a shared statement"
  after: 3
  record: "1:uid-1:AAAAAF8pGpI01QBnF-o6F-sAkIhdi_kwAJzfphu1ZYSyfrKwOpPMgJCbhLmyEnzAnVlFlNcAwhMmHjbKAOmSsFuQS2nVoog"
  aws: {"policy": "{\"Version\":\"2012-10-17\",\"Statement\":[{\"Sid\":\"Use\",\"Effect\":\"Allow\",\"Principal\":{\"AWS\":[\"a\",\"c\"]},\"Action\":\"kms:Decrypt\",\"Resource\":\"*\"}]}"}
- story: "one principal and one action leave a shared statement"
  after: 4
  record: "1:uid-1:AAAAhLJ-srA6k8yAkJuEubISfMCdWUWU1xq0O18"
  aws: {"policy": "{\"Version\":\"2012-10-17\",\"Statement\":[{\"Sid\":\"Use\",\"Effect\":\"Allow\",\"Principal\":{\"AWS\":[\"a\",\"c\"]},\"Action\":\"kms:Decrypt\",\"Resource\":\"*\"}]}"}
- story: "lifecycle rules come and go beside someone else's"
  after: 1
  record: "1:uid-1:AAAAhFz00ef4x_FrXQ8AaFplIK3DAJwCUDVZ1ACoMB6wU4QAqbD2UaONALATmmNFgoSyfrKwOpPMgJCbAOEgJYyVgwD_iSlfMJb57my4"
  aws: {"lifecycle": {"rules": [{"expiration": {"days": 30}, "filter": {"prefix": "logs/"}, "id": "logs", "status": "Enabled", "transitions": [{"days": 7, "storageClass": "GLACIER"}]}]}, "tagging": {}}
- story: "lifecycle rules come and go beside someone else's"
  after: 2
  record: "1:uid-1:AAAAhFz00ef4x_FrXQ8AaFplIK3DAJwCUDVZ1ACoMB6wU4QAqbD2UaONALATmmNFgoSyfrKwOpPMgJCbAOEgJYyVgwD_iSlfMJb57my4"
  aws: {"lifecycle": {"rules": [{"abortIncompleteMultipartUpload": {"daysAfterInitiation": 7}, "id": "org", "status": "Enabled"}, {"expiration": {"days": 30}, "filter": {"prefix": "logs/"}, "id": "logs", "status": "Enabled", "transitions": [{"days": 7, "storageClass": "GLACIER"}]}]}, "tagging": {}}
- story: "lifecycle rules come and go beside someone else's"
  after: 3
  record: "1:uid-1:AAAAhFz00ef4x_FrXQ8AaFplIK3DAIjcsVGTNACcAlA1WdQAqDAesFOEALATmmNFgoSyfrKwOpPMgJCbAOEgJYyVg-v5hXk"
  aws: {"lifecycle": {"rules": [{"abortIncompleteMultipartUpload": {"daysAfterInitiation": 7}, "id": "org", "status": "Enabled"}, {"filter": {"prefix": "logs/"}, "id": "logs", "status": "Enabled", "transitions": [{"days": 7, "storageClass": "GLACIER"}]}]}, "tagging": {}}
- story: "lifecycle rules come and go beside someone else's"
  after: 4
  record: "1:uid-1:AAAAhFz00ef4x_FrXQ-Esn6ysDqTzICQm3lKV9g"
  aws: {"lifecycle": {"rules": [{"abortIncompleteMultipartUpload": {"daysAfterInitiation": 7}, "id": "org", "status": "Enabled"}]}, "tagging": {}}
- story: "a CORS rule is edited beside someone else's"
  after: 1
  record: "1:uid-1:AAAAhF9mXG3OrXU4hl2Esn6ysDqTzICQmwDNX0FaPsGGne49"
  aws: {"cors": {"corsRules": [{"allowedMethods": ["GET"], "allowedOrigins": ["a"]}]}, "tagging": {}}
- story: "a CORS rule is edited beside someone else's"
  after: 2
  record: "1:uid-1:AAAAhF9mXG3OrXU4hl2Esn6ysDqTzICQmwDNX0FaPsGGne49"
  aws: {"cors": {"corsRules": [{"allowedMethods": ["GET"], "allowedOrigins": ["a"]}, {"allowedMethods": ["GET"], "allowedOrigins": ["b"]}]}, "tagging": {}}
- story: "a CORS rule is edited beside someone else's"
  after: 3
  record: "1:uid-1:AAAAhF9mXG3OrXU4hl2Esn6ysDqTzICQmwDTJdYl2nmMsY6e"
  aws: {"cors": {"corsRules": [{"allowedMethods": ["GET", "PUT"], "allowedOrigins": ["a"]}, {"allowedMethods": ["GET"], "allowedOrigins": ["b"]}]}, "tagging": {}}
- story: "a grant moves to another port, and another loses its description"
  after: 1
  record: "1:uid-1:AAAAABUuTjDHTwBlBOiF64EAemiMGpHZhJw_0jytqNZOI-kBpjFflpYChLJ-srA6k8yAkJuEypdXHX1wcnJKbaH_3ok"
  aws: {"egressRules": [{"ipProtocol": "-1", "ipRanges": [{"cidrIP": "0.0.0.0/0"}]}], "ingressRules": [{"fromPort": 80, "ipProtocol": "tcp", "ipRanges": [{"cidrIP": "10.0.0.0/8", "description": "a"}], "toPort": 80, "userIDGroupPairs": [{"groupID": "sg-9", "userID": "111122223333"}]}]}
- story: "a grant moves to another port, and another loses its description"
  after: 2
  record: "1:uid-1:AAAAABUuTjDHTwBlBOiF64EAemiMGpHZhJw_0jytqNZOI-kBpjFflpYChLJ-srA6k8yAkJuEypdXHX1wcnJKbaH_3ok"
  aws: {"ingressRules": [{"fromPort": 80, "ipProtocol": "tcp", "ipRanges": [{"cidrIP": "10.0.0.0/8", "description": "a"}], "toPort": 80, "userIDGroupPairs": [{"groupID": "sg-9", "userID": "111122223333"}]}]}
- story: "a grant moves to another port, and another loses its description"
  after: 3
  record: "1:uid-1:AAAAABUuTjDHTwCRgJ2Kp1SEnD_SPK2o1k4j6QGmMV-WlgKEsn6ysDqTzICQm4TKl1cdfXByckpt_zha6w"
  aws: {"ingressRules": [{"fromPort": 80, "ipProtocol": "tcp", "ipRanges": [{"cidrIP": "10.0.0.0/8"}], "toPort": 80}, {"fromPort": 81, "ipProtocol": "tcp", "toPort": 81, "userIDGroupPairs": [{"groupID": "sg-9", "userID": "111122223333"}]}]}
- story: "a target without a port goes, and its namesake on another port stays"
  after: 1
  record: "1:uid-1:AAAAAIkYva_8jISyfrKwOpPMgJCbhLvm-5PmyN6O41UtVeKt"
  aws: {"port": 80, "targets": [{"id": "i-1", "port": 80}]}
- story: "a target without a port goes, and its namesake on another port stays"
  after: 2
  record: "1:uid-1:AAAAAIkYva_8jISyfrKwOpPMgJCbhLvm-5PmyN6O41UtVeKt"
  aws: {"port": 80, "targets": [{"id": "i-1", "port": 80}, {"id": "i-1", "port": 81}, {"id": "i-2", "port": 80}]}
- story: "a target without a port goes, and its namesake on another port stays"
  after: 3
  record: "1:uid-1:AAAAhLJ-srA6k8yAkJuEu-b7k-bI3o7jVfcyTyI"
  aws: {"port": 80, "targets": [{"id": "i-1", "port": 81}, {"id": "i-2", "port": 80}]}
- story: "learn on the whole spec learns each field by itself"
  after: 1
  record: "1:uid-1:AAACGPyYu5eCPEDjTYu48LxHhf1uJMlqAADcas_W-AAGGmcGu73ab5Ye4x3Um-TGXjhBkuqZANxqz9b4AJAVZn0"
  aws: {"delaySeconds": "0", "maximumMessageSize": "1024", "queueName": "q", "visibilityTimeout": "30"}
- story: "learn on the whole spec learns each field by itself"
  after: 2
  record: "1:uid-1:AAACGPyYu5eCPEDjTYu48LxHhf1uJMlqAADcas_W-AAGGmcGu73ab5Ye4x3Um-TGXjhBkuqZANxqz9b4AJAVZn0"
  aws: {"delaySeconds": "0", "maximumMessageSize": "1024", "queueName": "q", "visibilityTimeout": "30"}
- story: "learn on the whole spec learns each field by itself"
  after: 3
  record: "1:uid-1:AAABBhpnBru92m-WHuMd1Jvkxl44QZLqmQDcas_W-AAzFO0D"
  aws: {"delaySeconds": "5", "maximumMessageSize": "1024", "queueName": "q", "visibilityTimeout": "30"}
- story: "learn on the whole spec learns each field by itself"
  after: 4
  record: "1:uid-1:AAACGPyYu5eCPEDjTYu48LxHhf1uJMlqAADcatklyAAGGmcGu73ab5Ye4x3Um-TGXjhBkuqZANxqz9b4AGdZ4fw"
  aws: {"delaySeconds": "0", "maximumMessageSize": "1024", "queueName": "q", "visibilityTimeout": "30"}
- story: "learn on the whole spec learns each field by itself"
  after: 5
  record: "1:uid-1:AAACGPyYu5eCPEDjTYu48LxHhf1uJMlqAADcatklyAAGGmcGu73ab5Ye4x3Um-TGXjhBkuqZANxq3PZYALO_44Q"
  aws: {"delaySeconds": "0", "maximumMessageSize": "1024", "queueName": "q", "visibilityTimeout": "30"}
- story: "learn on the whole spec learns each field by itself"
  after: 6
  record: "1:uid-1:AAACGPyYu5eCPEDjTYu48LxHhf1uJMlqAADcat7yKAAGGmcGu73ab5Ye4x3Um-TGXjhBkuqZANxq3vIoAJ2b7Us"
  aws: {"delaySeconds": "0", "maximumMessageSize": "1024", "queueName": "q", "visibilityTimeout": "30"}
- story: "a rule changes from a bare path to onchange and to undeclared"
  after: 3
  record: "1:uid-1:AAAAARbLxrN12gGE27GHBi-EmbwJEIaipf0GtYSyfrKwOpPMgJCbgbsfvMGJyY52WFW28fXL"
  aws: {"policies": ["b", "x"]}
- story: "a rule changes from a bare path to onchange and to undeclared"
  after: 4
  record: "1:uid-1:AAAAAYTbsYcGL4SZvAkQhqKl_Qa1hLJ-srA6k8yAkJufdQZp"
  aws: {"policies": ["x"]}
- story: "a rule changes from a bare path to onchange and to undeclared"
  after: 5
  record: "1:uid-1:AAAAAITbsYcGL4SZvAkQhqJPPKI9hLJ-srA6k8yAkJt9Z_MM"
  aws: {"policies": ["a", "x"]}
- story: "a rule changes from a bare path to onchange and to undeclared"
  after: 6
  record: "1:uid-1:AAAAhI3YAsjo9vrd7quEmbwJEIaiTzyiPYSyfrKwOpPMgJCbJ94f8w"
  aws: {"policies": ["x"]}
- story: "an edit that failed is taken back, or overtaken"
  after: 1
  record: "1:uid-1:AAAAgQsyuF5Riz_5XskAFsvGs3XaAITbsYcGL4SN2ALI6PadQhi9hJm8CRCGok88oj2Esn6ysDqTzICQm5xbPP8"
  aws: {"description": "one", "policies": ["a", "b"]}
- story: "an edit that failed is taken back, or overtaken"
  after: 2
  record: "1:uid-1:AgDcatGA1QAAiQsyuF5Ri9PXtmMYFsvGs3XaAITbsYcGL4SN2ALI6PadQhi9hJm8CRCGok88oj2Esn6ysDqTzICQm-eSQ08"
  aws: {"description": "two", "policies": ["a"]}
- story: "an edit that failed is taken back, or overtaken"
  after: 3
  record: "1:uid-1:AAAAgQsyuF5Riz_5XskAFsvGs3XaAITbsYcGL4SN2ALI6PadQhi9hJm8CRCGok88oj2Esn6ysDqTzICQm5xbPP8"
  aws: {"description": "one", "policies": ["a", "b"]}
- story: "an edit that failed is taken back, or overtaken"
  after: 4
  record: "1:uid-1:AAAAgQsyuF5Riz_5XskAFsvGs3XaAITbsYcGL4SN2ALI6PadQhi9hJm8CRCGok88oj2Esn6ysDqTzICQm5xbPP8"
  aws: {"description": "theirs", "policies": ["a", "b"]}
- story: "an edit that failed is taken back, or overtaken"
  after: 5
  record: "1:uid-1:AgDcatcSnQAAiQsyuF5Ri9PXtmMYFsvGs3XaAITbsYcGL4SN2ALI6PadQhi9hJm8CRCGok88oj2Esn6ysDqTzICQm_Bpun4"
  aws: {"description": "theirs", "policies": ["a", "b"]}
- story: "an edit that failed is taken back, or overtaken"
  after: 6
  record: "1:uid-1:AAAAgQsyuF5Ri9PXtmMATKViPVgbhI3YAsjo9p1CGL2EmbwJEIaiTzyiPYSyfrKwOpPMgJCbnSgIxA"
  aws: {"description": "two", "policies": ["c"]}
- story: "a group is added and removed under onchange weights"
  after: 1
  record: "1:uid-1:AAAAgVEiXhGeeipFNxGEfqkXpTn9MJkn6YSyfrKwOpPMgJCbgeKxmvoTeeMvRI3ry1yo"
  aws: {"defaultActions": [{"forwardConfig": {"targetGroups": [{"targetGroupARN": "blue", "weight": 90}, {"targetGroupARN": "green", "weight": 10}]}, "type": "forward"}]}
- story: "a group is added and removed under onchange weights"
  after: 2
  record: "1:uid-1:AAAAgVEiXhGeeipFNxGEfqkXpTn9MJkn6YSyfrKwOpPMgJCbgeKxmvoTeeMvRI3ry1yo"
  aws: {"defaultActions": [{"forwardConfig": {"targetGroups": [{"targetGroupARN": "blue", "weight": 30}, {"targetGroupARN": "green", "weight": 70}]}, "type": "forward"}]}
- story: "a group is added and removed under onchange weights"
  after: 3
  record: "1:uid-1:AAAAgVEiXhGeeipFNxGEfqkXpTn9MJkn6YSyfrKwOpPMgJCbgc9Ld7rEjnOuz-0zM8gU"
  aws: {"defaultActions": [{"forwardConfig": {"targetGroups": [{"targetGroupARN": "red", "weight": 5}, {"targetGroupARN": "green", "weight": 70}]}, "type": "forward"}]}
- story: "an ACL entry is renumbered beside its namesake in the other direction"
  after: 1
  record: "1:uid-1:AAAAACeksH3kAgBjl0D6BVwAePGWXY00AHmO5tOILgCAuf1qtLCElBSjYJeVvEs964SyfrKwOpPMgJCbAN2novYhqFt1eIE"
  aws: {"entries": [{"cidrBlock": "0.0.0.0/0", "egress": false, "portRange": {"from": 22, "to": 22}, "protocol": "6", "ruleAction": "allow", "ruleNumber": 100}]}
- story: "an ACL entry is renumbered beside its namesake in the other direction"
  after: 2
  record: "1:uid-1:AAAAACeksH3kAgBjl0D6BVwAePGWXY00AHmO5tOILgCAuf1qtLCElBSjYJeVvEs964SyfrKwOpPMgJCbAN2novYhqFt1eIE"
  aws: {"entries": [{"cidrBlock": "0.0.0.0/0", "egress": false, "portRange": {"from": 22, "to": 22}, "protocol": "6", "ruleAction": "allow", "ruleNumber": 100}, {"cidrBlock": "1.2.3.4/32", "egress": true, "protocol": "-1", "ruleAction": "deny", "ruleNumber": 100}]}
- story: "an ACL entry is renumbered beside its namesake in the other direction"
  after: 3
  record: "1:uid-1:AAAAAFZx-15TwQB-FcNRFfaElBSjYJeVvEs964SyfrKwOpPMgJCbALYzRYaPGAC8FhlK3FkA23_6JmRvAPmfUBjZ-VYceZI"
  aws: {"entries": [{"cidrBlock": "0.0.0.0/0", "egress": false, "portRange": {"from": 22, "to": 22}, "protocol": "6", "ruleAction": "allow", "ruleNumber": 110}, {"cidrBlock": "1.2.3.4/32", "egress": true, "protocol": "-1", "ruleAction": "deny", "ruleNumber": 100}]}
- story: "an inline policy that is dropped stays for a statement that someone added"
  after: 1
  record: "1:uid-1:AAAAACSSad8pawA2qSABK_cAZ4YMbS7hAH40Q24Sd4SyfrKwOpPMgJCbhMQ1wdCkjZ8syB0A9LbgJFRX6W5Eww"
  aws: {"inlinePolicies": {"mine": "{\"Version\":\"2012-10-17\",\"Statement\":[{\"Sid\":\"A\",\"Effect\":\"Allow\",\"Action\":\"s3:*\",\"Resource\":\"*\"}]}"}}
- story: "an inline policy that is dropped stays for a statement that someone added"
  after: 2
  record: "1:uid-1:AAAAACSSad8pawA2qSABK_cAZ4YMbS7hAH40Q24Sd4SyfrKwOpPMgJCbhMQ1wdCkjZ8syB0A9LbgJFRX6W5Eww"
  aws: {"inlinePolicies": {"mine": "{\"Version\":\"2012-10-17\",\"Statement\":[{\"Sid\":\"A\",\"Effect\":\"Allow\",\"Action\":\"s3:*\",\"Resource\":\"*\"},{\"Sid\":\"B\",\"Effect\":\"Deny\",\"Action\":\"iam:*\",\"Resource\":\"*\"}]}", "theirs": "{\"Version\":\"2012-10-17\",\"Statement\":[{\"Effect\":\"Deny\",\"Action\":\"ec2:*\",\"Resource\":\"*\"}]}"}}
- story: "an inline policy that is dropped stays for a statement that someone added"
  after: 3
  record: "1:uid-1:AAAAhLJ-srA6k8yAkJuExDXB0KSNnyzIHZm0Mlk"
  aws: {"inlinePolicies": {"mine": "{\"Version\":\"2012-10-17\",\"Statement\":[{\"Sid\":\"B\",\"Effect\":\"Deny\",\"Action\":\"iam:*\",\"Resource\":\"*\"}]}", "theirs": "{\"Version\":\"2012-10-17\",\"Statement\":[{\"Effect\":\"Deny\",\"Action\":\"ec2:*\",\"Resource\":\"*\"}]}"}}
