"""The Discord side. Imports point down this list:

wiring.py   installs the features in the bot
features/   each feature's commands, buttons and screens
delivery/   replies, the error boundary, and the outbox's worker
kit/        what screens and commands are made of
"""
