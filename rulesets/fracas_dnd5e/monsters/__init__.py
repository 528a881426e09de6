"""What the SRD's monsters do that plain data cannot say. Each module is loaded on demand."""
