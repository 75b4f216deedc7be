package dekaf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/twmb/franz-go/pkg/kmsg"
)

// maxConsumerProtocol is the newest version of a subscription or an assignment that Dekaf can read.
const maxConsumerProtocol = 3

// joinGroup is forwarded once each subscription has been read.
//
//   - A subscription that cannot be read drops the connection, whatever the protocol type.
//   - One topic that is unknown or has no journals fails the whole request.
func (c *session) joinGroup(req *kmsg.JoinGroupRequest) (kmsg.Response, error) {
	for i, protocol := range req.Protocols {
		var subscription kmsg.ConsumerMemberMetadata
		encoded, err := recode(&subscription, protocol.Metadata)
		if err != nil {
			return nil, fmt.Errorf("reading a subscription: %w", err)
		}
		for _, name := range subscription.Topics {
			if code := c.server.Topic(name).view(0).code; code != 0 {
				return &kmsg.JoinGroupResponse{ErrorCode: code, Generation: -1, Protocol: new("")}, nil
			}
		}
		req.Protocols[i].Metadata = encoded
	}
	return c.forward(req)
}

// syncGroup is forwarded once each of the leader's assignments has been read.
//
//   - An assignment that cannot be read drops the leader's connection.
//   - One topic that is unknown or has no journals fails the whole request.
//   - The assignment in the reply is read too. Kafka gives no bytes at all to a
//     member that the leader left out, so that member's connection drops.
//
// The last point is inferred from session.rs, which reads a version from those bytes.
func (c *session) syncGroup(req *kmsg.SyncGroupRequest) (kmsg.Response, error) {
	for i, member := range req.GroupAssignment {
		var assignment kmsg.ConsumerMemberAssignment
		encoded, err := recode(&assignment, member.MemberAssignment)
		if err != nil {
			return nil, fmt.Errorf("reading an assignment: %w", err)
		}
		for _, topic := range assignment.Topics {
			if code := c.server.Topic(topic.Topic).view(0).code; code != 0 {
				return &kmsg.SyncGroupResponse{ErrorCode: code}, nil
			}
		}
		req.GroupAssignment[i].MemberAssignment = encoded
	}
	resp, err := ask[*kmsg.SyncGroupResponse](c, req)
	if err == nil && resp.ErrorCode == 0 {
		_, err = recode(new(kmsg.ConsumerMemberAssignment), resp.MemberAssignment)
	}
	return resp, err
}

// A memberData is a subscription or an assignment. Kafka passes either on as bytes, without a look inside.
type memberData interface {
	ReadFrom([]byte) error
	AppendTo([]byte) []byte
}

// recode decodes data into m and encodes it again, as Dekaf does in order to
// change the topics' names. Whatever follows the last field is lost.
//
// The sources are session.rs and kafka-protocol 0.15.
func recode(m memberData, data []byte) ([]byte, error) {
	if err := m.ReadFrom(data); err != nil {
		return nil, err
	}
	if version := int16(binary.BigEndian.Uint16(data)); version < 0 || version > maxConsumerProtocol {
		return nil, fmt.Errorf("version %d is unknown", version)
	}
	encoded := m.AppendTo(nil)
	// kmsg takes a null list for an empty one, and Dekaf refuses it.
	if !bytes.HasPrefix(data, encoded) {
		return nil, errors.New("a length is negative")
	}
	return encoded, nil
}
