"""Sending reminders."""

from daily.features.reminders.service import sending

JOBS = [sending.look, sending.send_due]
