"""What every request needs: errors, language, security, addresses and templating."""
