package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/reactions/reactions/internal/base/words"
	"github.com/reactions/reactions/internal/deliver/webhook"
)

// The address is a secret, so it has no flag, which would show in the list of processes.
const webhookVariable = "REACTIONS_WEBHOOK_URL"

func toWebhook(service webhook.Service) sender {
	return func(a *app, ctx context.Context, opts *digestOptions, d delivery) error {
		message := service.Message(d.Digest)
		if !opts.dryRun {
			return a.postMessage(ctx, service, message)
		}
		a.notef("Nothing was sent. This is the message for %s.", service.Name)
		var indented bytes.Buffer
		if err := json.Indent(&indented, message, "", "  "); err != nil {
			return err
		}
		_, err := indented.WriteTo(a.stdout)
		return err
	}
}

func (a *app) postMessage(ctx context.Context, service webhook.Service, message []byte) error {
	address := a.getenv(webhookVariable)
	if strings.TrimSpace(address) == "" {
		return fmt.Errorf("%s is not set; put the address of the %s webhook in it (docs/delivery.md says where to get one)",
			webhookVariable, service.Name)
	}
	hook, err := service.At(address)
	if err != nil {
		return fmt.Errorf("%s: %w", webhookVariable, err)
	}
	err = hook.Send(ctx, message, func(wait time.Duration) {
		a.notef("%s has not taken the message; trying again in %s.", service.Name, words.Duration(wait.Seconds()))
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(a.stdout, strings.TrimSpace("Sent the digest to "+service.Name+". "+service.Caveat))
	return err
}
