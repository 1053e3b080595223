"""What a run may be told, and which inputs, encoder and potential that chooses."""
