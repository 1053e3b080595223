"""The linear-chain distribution and its back ends. It owns no parameters."""
